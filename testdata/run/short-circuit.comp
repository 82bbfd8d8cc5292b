#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// INPUT: 0 1
int trail = 0;
bool visit(int mark, bool result) { trail = trail * 10 + mark; return result; }
void report(bool result) { put(ivec2(result, trail)); trail = 0; }

void main() {
    bool no = inputs[0] != 0, yes = inputs[1] != 0;
    report(visit(1, no) && visit(2, yes));                      // OUTPUT: 0 1
    report(visit(1, yes) || visit(2, no));                      // OUTPUT: 1 1
    report(visit(1, yes) ^^ visit(2, yes));                     // OUTPUT: 0 12
    report(visit(1, no) && visit(2, yes) || visit(3, yes));     // OUTPUT: 1 13
    report(visit(1, no) ? visit(2, no) : visit(3, yes));        // OUTPUT: 1 13
    report(visit(1, yes) && false);                             // OUTPUT: 0 1

    int count = 0;
    bool skipped = no && ++count > 0;
    int chosen = yes ? count++ : count--;
    put(ivec2(chosen, count));                                  // OUTPUT: 0 1
}
