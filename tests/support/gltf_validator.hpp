#pragma once

#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

namespace crushform::test {

/// Whether `CRUSHFORM_NODE_MODULES` is set. It names the folder that holds npm's gltf-validator.
inline bool has_gltf_validator() {
    const char* folder = std::getenv("CRUSHFORM_NODE_MODULES");
    return folder != nullptr && *folder != '\0';
}

/// The errors that Khronos's validator finds in a GLB file, one line each. Failing to run it is an error too.
inline std::vector<std::string> gltf_errors(const std::filesystem::path& file) {
    const ScratchFolder scratch;
    // The file's name travels in a file, so that no shell reads it.
    scratch.write("subject", std::filesystem::absolute(file).string());
    scratch.write("validate.cjs", R"(
        const fs = require('fs'), path = require('path');
        const validator = require(path.resolve(process.env.CRUSHFORM_NODE_MODULES, 'gltf-validator'));
        const bytes = fs.readFileSync(fs.readFileSync(path.join(__dirname, 'subject')));
        validator.validateBytes(new Uint8Array(bytes), {maxIssues: 0})
            .then(report => report.issues.messages.filter(issue => issue.severity === 0)
                                .map(issue => `${issue.code} at ${issue.pointer}: ${issue.message}`),
                  failure => [`not glTF: ${failure}`])
            .then(lines => fs.writeFileSync(path.join(__dirname, 'errors'), lines.join('\n')));
    )");
    const std::string command = "node \"" + (scratch.path() / "validate.cjs").string() + '"';
    // NOLINTNEXTLINE(bugprone-command-processor): the command holds no text from outside
    if (std::system(command.c_str()) != 0 || !std::filesystem::exists(scratch.path() / "errors")) {
        return {"the validator did not run; check node and CRUSHFORM_NODE_MODULES"};
    }
    std::vector<std::string> errors;
    std::istringstream lines{scratch.read("errors")};
    for (std::string line; std::getline(lines, line);) {
        errors.push_back(line);
    }
    return errors;
}

} // namespace crushform::test

#define SKIP_WITHOUT_GLTF_VALIDATOR()                                                                                  \
    if (!crushform::test::has_gltf_validator()) {                                                                      \
        GTEST_SKIP() << "CRUSHFORM_NODE_MODULES is not set";                                                           \
    }
