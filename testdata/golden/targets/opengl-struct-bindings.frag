// FLAGS: --target-env=opengl -fauto-bind-uniforms -fauto-map-locations
#version 450
struct Light { vec4 tint; };
uniform Light light;
uniform sampler2D albedo;
out vec4 color;

void main() {
    color = texture(albedo, vec2(0.5));
}
