// Thrust is not emulated. fluid's headers include this for kernels that use it.
#pragma once
