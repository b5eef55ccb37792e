#define LIBRARY 1
