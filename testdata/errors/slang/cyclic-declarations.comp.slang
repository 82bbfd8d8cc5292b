typealias Ouroboros = Ouroboros[2];             //~ ERROR `Ouroboros`
static const int HEN = EGG + 1;
static const int EGG = HEN + 1;                 //~ ERROR `HEN`

[numthreads(1, 1, 1)]
void main() { int sized[HEN]; }
