// Some programs include this for EProfile.
#include "../Public/Enums.h"
