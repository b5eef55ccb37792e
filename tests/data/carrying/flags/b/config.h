constexpr char kFolder = 'b';
