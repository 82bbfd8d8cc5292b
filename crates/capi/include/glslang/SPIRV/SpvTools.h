// Older programs include this for SpvOptions. There is no SPIRV-Tools here.
#include "GlslangToSpv.h"
