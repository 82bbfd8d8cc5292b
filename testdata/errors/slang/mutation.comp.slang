struct Counter {
    int count;
    void bump() { count++; }                    //~ ERROR E0505 mutating
    [mutating] void reset() { count = 0; }
    property int twice { get { return 2 * count; } }
}

[numthreads(1, 1, 1)]
void main() {
    let fixed = Counter(1);
    fixed.count = 2;                            //~ ERROR E0505
    fixed.reset();                              //~ ERROR E0505
    var free = fixed;
    free.twice = 4;                             //~ ERROR E0505
    Optional<int> maybe = 1;
    int bare = maybe;                           //~ ERROR `Optional<int>` `int`
    makeTuple(1, 2.0)._2;                       //~ ERROR `_2`
}
