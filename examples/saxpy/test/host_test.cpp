#include "saxpy.hpp"

#include <iostream>

int main() {
  if (block_count(0, 256) == 0 && block_count(256, 256) == 1 && block_count(257, 256) == 2) return 0;
  std::cerr << __FILE__ << ':' << __LINE__ << ": error: the blocks do not cover the elements\n";
  return 1;
}
