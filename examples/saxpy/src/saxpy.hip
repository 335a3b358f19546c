#include "saxpy.hpp"

#include <hip/hip_runtime.h>

#include <memory>
#include <stdexcept>

namespace {

constexpr unsigned block_size = 256;

__global__ void saxpy_kernel(float a, const float *x, float *y, std::size_t count) {
  const std::size_t i = static_cast<std::size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < count) y[i] = a * x[i] + y[i];
}

void check(hipError_t status) {
  if (status != hipSuccess) throw std::runtime_error(hipGetErrorName(status));
}

using DeviceArray = std::unique_ptr<float, hipError_t (*)(void *)>;

DeviceArray to_device(const std::vector<float> &values) {
  const std::size_t bytes = values.size() * sizeof(float);
  float *pointer = nullptr;
  check(hipMalloc(&pointer, bytes));
  DeviceArray array(pointer, hipFree);
  check(hipMemcpy(pointer, values.data(), bytes, hipMemcpyHostToDevice));
  return array;
}

} // namespace

void saxpy(float a, const std::vector<float> &x, std::vector<float> &y) {
  if (x.size() != y.size()) throw std::invalid_argument("x and y differ in length");
  if (x.empty()) return;

  const DeviceArray device_x = to_device(x);
  const DeviceArray device_y = to_device(y);
  saxpy_kernel<<<block_count(x.size(), block_size), block_size>>>(a, device_x.get(), device_y.get(), x.size());
  check(hipGetLastError());
  check(hipMemcpy(y.data(), device_y.get(), y.size() * sizeof(float), hipMemcpyDeviceToHost));
}
