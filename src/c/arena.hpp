#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <vector>

namespace crushform::c {

/// Holds the C arrays that the library points to. It keeps its memory when cleared, so lists that are made anew in each
/// step soon stop allocating.
class Arena {
public:
    explicit Arena(std::pmr::memory_resource* memory = std::pmr::new_delete_resource()) : blocks_(memory) {}

    /// Zeroed, and valid until `clear`.
    template <typename T>
    T* make(std::size_t count) {
        const std::size_t units = (count * sizeof(T) + sizeof(Unit) - 1) / sizeof(Unit);
        for (; block_ < blocks_.size() && used_ + units > blocks_[block_].size(); ++block_) {
            used_ = 0;
        }
        if (block_ == blocks_.size()) {
            blocks_.emplace_back(std::max(2 * units, smallest_block_units));
        }
        T* values = reinterpret_cast<T*>(blocks_[block_].data() + used_);
        used_ += units;
        std::uninitialized_value_construct_n(values, count);
        return values;
    }

    void clear() { block_ = used_ = 0; }

private:
    using Unit = std::max_align_t;
    static constexpr std::size_t smallest_block_units = 128;

    std::pmr::vector<std::pmr::vector<Unit>> blocks_;
    std::size_t block_ = 0;
    std::size_t used_ = 0;
};

} // namespace crushform::c
