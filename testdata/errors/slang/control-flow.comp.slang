[numthreads(1, 1, 1)]
void main() {
    outer: for (int i = 0; i < 2; i++) {
        defer { break; }                        //~ ERROR E0700 `break`
        if (i == 1) break other;                //~ ERROR E0700 label
    }
    defer { return; }                           //~ ERROR `defer`
}
