/* Some programs include this for shaderc_compilation_status, which shaderc.h declares. */
#include "shaderc.h"
