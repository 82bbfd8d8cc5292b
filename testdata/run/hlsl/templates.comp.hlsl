#include "buffers.hlsl"
// INPUT: 3

template <typename T> T halve(T value) { return value / 2; }
template <typename To, typename From> To convert(From value) { return (To)value; }
template <typename T> int code() { return 0; }
template <> int code<float>() { return 1; }
template <typename T, int N> T last(vector<T, N> value) { return value[N - 1]; }

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };

template <typename T, uint CAPACITY = 4>
struct Stack {
    T items[CAPACITY];
    uint size;
    void push(T item) { if (size < CAPACITY) items[size++] = item; }
    T pop() { return items[--size]; }
    template <typename F> T fold(F f) {
        T result = items[0];
        for (uint i = 1; i < size; i++) result = f(result, items[i]);
        return result;
    }
};
struct Digits { int operator()(int a, int b) { return a * 10 + b; } };
template <typename T> struct Box { T held; };

[numthreads(1, 1, 1)]
void main() {
    int three = inputs[0];
    put(halve(three));                                  // OUTPUT: 1
    put(halve<float>(three));                           // OUTPUT: 1.5
    put(halve(int2(three, 8)));                         // OUTPUT: 1 4
    put(convert<int>(three * -1.5f));                   // OUTPUT: -4
    put(int2(code<int>(), code<float>()));              // OUTPUT: 0 1
    put(last(float3(1, 2, three)));                     // OUTPUT: 3.0
    put(Factorial<5>::value);                           // OUTPUT: 120
    put(int2(Same<int, int>::value, Same<int, uint>::value)); // OUTPUT: 1 0

    Stack<int> stack = (Stack<int>)0;
    for (int i = 0; i < 6; i++) stack.push(three + i);
    Digits digits;
    put(stack.fold(digits));                            // OUTPUT: 3456
    put(stack.pop());                                   // OUTPUT: 6

    Box<Box<int2>> nested = { three, 8 >> 1 };
    put(nested.held.held);                              // OUTPUT: 3 4
}
