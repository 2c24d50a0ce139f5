#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <utility>

namespace crushform {

/// Why data was refused, in one line for a person: where, what, and what to do.
struct Error {
    std::string message;
};

/// A value, or the error that prevented it. Test it before reading either.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }
    [[nodiscard]] const Error& error() const { return error_; }

    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }

    T* operator->() {
        assert(value_ && "read the value of a failed Result");
        return &*value_;
    }
    const T* operator->() const {
        assert(value_ && "read the value of a failed Result");
        return &*value_;
    }

private:
    std::optional<T> value_;
    Error error_;
};

/// Success, or the error that prevented it.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Error error) : error_(std::move(error)), failed_(true) {}

    explicit operator bool() const { return !failed_; }
    [[nodiscard]] const Error& error() const { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

} // namespace crushform
