#pragma once

#include "pictures/sheet.hpp"
#include "scenes/run.hpp"

namespace crushform::cli {

/// What a finished run did to its first car, for scripts and for people.
class CrashReport {
public:
    CrashReport(const Vehicle& vehicle, const scenes::Run& run);

    [[nodiscard]] std::string json() const;
    [[nodiscard]] pictures::Sheet sheet() const;
    /// One line.
    [[nodiscard]] std::string summary() const;

private:
    [[nodiscard]] std::string title() const;

    const Vehicle& vehicle_;
    const scenes::Run& run_;
    const World& world_;
    BodyId body_;
    float crush_m_;
    float length_m_;
    std::optional<scenes::Pulse> pulse_;
};

} // namespace crushform::cli
