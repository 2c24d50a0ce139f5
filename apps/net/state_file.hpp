#pragma once

#include "net/socket.hpp"

#include <crushform/world.hpp>

#include <filesystem>

namespace crushform::net {

/// Keeps the damage of a server's cars, which share one rig, over a restart. It must not outlive the world.
class StateFile {
public:
    /// Gives the first cars the damage in the file, if there is one, and writes it at once to show that it can.
    /// A file that is refused is left as it is, but some cars may have taken damage from it.
    static Result<StateFile> open(std::filesystem::path path, World& world, std::vector<BodyId> cars,
                                  std::uint64_t fingerprint);

    /// How many cars the file held when it was opened.
    [[nodiscard]] int cars_loaded() const { return cars_loaded_; }
    /// Replaces the file in one step, unless nothing has changed.
    Status save();

private:
    StateFile() = default;
    Status load(ByteSpan bytes);

    std::filesystem::path path_;
    World* world_ = nullptr;
    std::vector<BodyId> cars_;
    std::uint64_t fingerprint_ = 0;
    int cars_loaded_ = 0;
    Bytes saved_;
};

} // namespace crushform::net
