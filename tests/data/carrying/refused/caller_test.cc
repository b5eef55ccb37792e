// As a test, this file is never parsed.
#include "settings.h"

int main() { return NextTicket(); }
