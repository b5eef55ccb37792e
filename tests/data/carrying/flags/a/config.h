constexpr char kFolder = 'a';
