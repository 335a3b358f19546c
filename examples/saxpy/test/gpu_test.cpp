#include "saxpy.hpp"

#include <algorithm>
#include <iostream>
#include <stdexcept>

int main() {
  const std::vector<float> x(1000, 3.0f);
  std::vector<float> y(1000, 1.0f);
  try {
    saxpy(2.0f, x, y);
  } catch (const std::exception &error) {
    std::cerr << "saxpy failed: " << error.what() << '\n';
    return 1;
  }
  if (std::all_of(y.begin(), y.end(), [](float value) { return value == 7.0f; })) return 0;
  std::cerr << __FILE__ << ':' << __LINE__ << ": error: an element differs from 7\n";
  return 1;
}
