struct Loop { Loop inner; };                    //~ ERROR `Loop` itself
struct Twice { int a; float a; };               //~ ERROR `a`
struct Fields { uint wide : 33; };              //~ ERROR bit field
int again() { return 1; }
int again() { return 2; }                       //~ ERROR `again`
int promised();
int nothing() { return; }                       //~ ERROR return
int countdown(int n) { return n > 0 ? countdown(n - 1) : 0; } //~ ERROR `countdown`

[numthreads(1, 1, 1)]
void main() {
    Loop loop;
    countdown(3);
    promised();                                 //~ ERROR `promised`
    int twin, twin;                             //~ ERROR `twin`
}
