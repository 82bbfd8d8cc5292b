/* Some programs include this for the target environments, which shaderc.h declares. */
#include "shaderc.h"
