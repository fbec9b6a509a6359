// Doubles as JSON numbers that read back exactly.
#pragma once

enum { DECIMAL_CAPACITY = 40 };

// Writes a finite number, with no zero byte after it, and returns its end.
char *write_decimal(char text[static DECIMAL_CAPACITY], double number);
