#pragma once

#include <crushform/world.hpp>

#include "core/colliders/splitter.hpp"

namespace crushform::detail {

/// The collider of one damaged body: the present one, and the task that builds the next. Between `start` and `land`,
/// the task has the splitter, the next version and the host's builder to itself, and reads nothing else that changes.
class Rebuilder {
public:
    struct Version {
        explicit Version(std::pmr::memory_resource* memory) : lattice(memory) {}

        /// Then the rest is unused.
        [[nodiscard]] bool is_authored() const { return !is_dented && torn_parts.empty(); }

        bool is_dented = false;
        /// Those whose places are cut out, in order.
        std::vector<int> torn_parts;
        /// The copy that the pieces are built from.
        Lattice lattice;
        /// Null if no part is torn off.
        std::shared_ptr<const RestShape> recessed;
        PieceList pieces;
    };

    /// All of these must outlive it. `builder` may be null.
    Rebuilder(const RestShape& shape, ShapeBuilder* builder, const WorldHooks& hooks, std::pmr::memory_resource* memory)
        : shape_(shape), builder_(builder), hooks_(hooks), present_(memory), next_(memory) {}
    ~Rebuilder() { wait(); }
    Rebuilder(const Rebuilder&) = delete;
    Rebuilder& operator=(const Rebuilder&) = delete;

    /// Null dents and no parts bring back the authored colliders.
    void start(const Lattice* dents, std::vector<int> torn_parts, const CollisionSettings& settings);
    void wait();
    /// Waits for the task, and makes its result the present collider.
    void land();

    [[nodiscard]] const Version& present() const { return present_; }
    [[nodiscard]] Collider collider() const { return view(present_); }

private:
    [[nodiscard]] Collider view(const Version& version) const;
    void run();
    void split();

    const RestShape& shape_;
    ShapeBuilder* builder_;
    const WorldHooks& hooks_;
    CollisionSettings settings_;
    /// Of the present version's shape, which was cut for that limit on pieces.
    std::optional<Splitter> splitter_;
    int recessed_for_pieces_ = 0;
    Version present_;
    Version next_;
    void* task_ = nullptr;
};

} // namespace crushform::detail
