// FLAGS: -flimit-file appendix-a.conf
attribute vec4 position;
uniform float weights[4];
uniform int count;
uniform sampler2D pictures[2];
void main() {
    float sums[4];
    for (int i = 0; i < 4; i += 1) sums[i / 2] = weights[count] + position[i];
    for (int i = 0; i < count; i++) {} //~ ERROR E0607 nonInductiveForLoops
    for (int i = 1; i < 4; i *= 2) {} //~ ERROR E0607 nonInductiveForLoops
    for (float x = 0.0; x < 1.0; x += 0.5) x = 2.0; //~ ERROR E0505 index
    while (count > 0) {} //~ ERROR E0607 whileLoops
    do {} while (false); //~ ERROR E0607 doWhileLoops
    sums[count] = 1.0; //~ ERROR E0607 generalVariableIndexing
    sums[0] = position[count]; //~ ERROR E0607 generalAttributeMatrixVectorIndexing
    texture2D(pictures[count], vec2(0)); //~ ERROR E0607 generalSamplerIndexing
}
