inline int Pace(int) { return 2; }
