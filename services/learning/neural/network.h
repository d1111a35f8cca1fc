// A feed-forward network: its shape and its weights. `Evaluator` runs it on one row, `Trainer`
// changes it by one batch, and `Train` runs whole epochs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/learning/neural/kernels.h"
#include "services/learning/neural/padded_matrix.h"

namespace lyceum::learning {

struct NetworkShape {
  std::vector<size_t> sizes;  // The inputs, any hidden layers, and the outputs.
  Activation hidden = Activation::kRelu;
  // Softmax learns by cross-entropy, and sigmoid by half the squared error.
  Activation output = Activation::kSoftmax;

  size_t WeightCount() const;  // Biases included.
};

// Where a layer's weights are among the parameters: a row for each input, then a row of biases.
struct Layer {
  size_t inputs;
  size_t units;
  Activation activation;
  size_t offset;
  size_t stride;

  // In the parameters, or in anything that is laid out like them.
  Rows In(std::span<float> parameters) const { return {parameters.data() + offset, stride}; }
};

class Network {
 public:
  // With weights of zero.
  explicit Network(NetworkShape shape);
  // With random weights that are scaled to each layer's size.
  Network(NetworkShape shape, uint64_t seed);

  const NetworkShape& shape() const { return shape_; }
  size_t input_count() const { return shape_.sizes.front(); }
  size_t output_count() const { return shape_.sizes.back(); }
  std::span<const Layer> layers() const { return layers_; }

  // All layers' weights, with padding that must stay zero. A gradient has the same layout, so a
  // learning rule can treat both as plain vectors.
  std::span<float> parameters() { return parameters_; }
  std::span<const float> parameters() const { return parameters_; }
  ConstRows WeightsOf(const Layer& layer) const {
    return {parameters_.data() + layer.offset, layer.stride};
  }

  // The values of a layer's units, in padded rows.
  void Forward(const Layer& layer, ConstRows inputs, size_t rows, Rows values) const;

  // How many floats `Run` needs for each row.
  size_t scratch_per_row() const { return 2 * widest_stride_; }
  // The outputs for some rows. They lie in `scratch`.
  ConstRows Run(ConstRows inputs, size_t rows, float* scratch) const;

 private:
  NetworkShape shape_;
  std::vector<Layer> layers_;
  size_t widest_stride_ = 0;
  AlignedFloats parameters_;
};

}  // namespace lyceum::learning
