#pragma once

#include <numeric>
#include <vector>

namespace crushform::rigging {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    int find(int item) {
        while (parents_[item] != item) {
            item = parents_[item] = parents_[parents_[item]];
        }
        return item;
    }

    void join(int a, int b) { parents_[find(a)] = find(b); }

private:
    std::vector<int> parents_;
};

} // namespace crushform::rigging
