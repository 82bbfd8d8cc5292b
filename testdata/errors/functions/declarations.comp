// Signatures that are not allowed.
#version 450
int half_of(int x);
float half_of(int x); //~ ERROR `half_of`
void nothing(void x); //~ ERROR void

int main() { return 0; } //~ ERROR E0704 void
