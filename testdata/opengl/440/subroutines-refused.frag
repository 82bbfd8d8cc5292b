#version 440
subroutine vec4 Shade(float light);
subroutine(Shade) vec4 other(int light) { return vec4(0); } //~ ERROR E0500 `Shade`
subroutine(Missing) void lost() {} //~ ERROR E0402 `Missing`
subroutine(Shade) vec4 later(float light); //~ ERROR E0702 definition
subroutine Shade loose; //~ ERROR E0600 uniform
uniform Shade plain; //~ ERROR E0402 type
subroutine uniform Shade layers[2];
void main() {
    layers(1.0); //~ ERROR E0508 index
    layers[0](); //~ ERROR E0503 overload
    Shade(1.0); //~ ERROR E0402 function
}
