#pragma once

#include <crushform/world.hpp>

#include "core/colliders/splitter.hpp"

namespace crushform::detail {

/// The collider of one dented body: the present one, and the task that builds the next. Between `start` and `land`,
/// the task has the splitter, the next version and the host's builder to itself, and reads nothing else that changes.
class Rebuilder {
public:
    struct Version {
        explicit Version(std::pmr::memory_resource* memory) : lattice(memory) {}

        /// Then the rest is unused.
        bool authored = true;
        /// The copy that the pieces are built from.
        Lattice lattice;
        PieceList pieces;
    };

    /// All of these must outlive it. `builder` may be null.
    Rebuilder(const RestShape& shape, ShapeBuilder* builder, const WorldHooks& hooks, std::pmr::memory_resource* memory)
        : shape_(shape), builder_(builder), hooks_(hooks), splitter_(shape), present_(memory), next_(memory) {}
    ~Rebuilder() { wait(); }
    Rebuilder(const Rebuilder&) = delete;
    Rebuilder& operator=(const Rebuilder&) = delete;

    /// Null dents bring back the authored colliders.
    void start(const Lattice* dents, const CollisionSettings& settings);
    /// Waits for the task, and makes its result the present collider.
    void land();

    [[nodiscard]] const Version& present() const { return present_; }
    [[nodiscard]] Collider collider() const { return view(present_); }

private:
    [[nodiscard]] Collider view(const Version& version) const;
    void run();
    void wait();

    const RestShape& shape_;
    ShapeBuilder* builder_;
    const WorldHooks& hooks_;
    CollisionSettings settings_;
    Splitter splitter_;
    Version present_;
    Version next_;
    void* task_ = nullptr;
};

} // namespace crushform::detail
