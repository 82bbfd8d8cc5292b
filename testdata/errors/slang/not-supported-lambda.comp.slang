[numthreads(1, 1, 1)]
void main() {
    let twice = (int x) => 2 * x;               //~ ERROR E0305 lambdas
}
