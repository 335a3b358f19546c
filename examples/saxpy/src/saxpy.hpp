#pragma once

#include <cstddef>
#include <vector>

/// The number of blocks of `block_size` threads that covers `count` elements.
constexpr std::size_t block_count(std::size_t count, std::size_t block_size) {
  return (count + block_size - 1) / block_size;
}

/// Computes y = a * x + y on the GPU. Throws std::runtime_error when HIP reports an error.
void saxpy(float a, const std::vector<float> &x, std::vector<float> &y);
