#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "arena.h"
#include "sunder/sunder.h"
#include "sunder_c.h"

// What handles stand for.

namespace sunder::c {

/// Hooks and other objects that something points to, held for as long as it lives.
using Kept = std::vector<std::shared_ptr<void>>;

enum class Type {
    tasks,
    prepared_mesh,
    workspace,
    shape,
    stencil,
    world,
    asset,
    kit,
    set_piece,
    player,
    server,
    client
};

/// What one function has last handed out for one object.
struct Answer {
    const char* function;
    Arena arena{};
    const void* lasting = nullptr;  ///< For an object that never changes.
};

struct Object : std::enable_shared_from_this<Object> {
    /// `function` is a static string, which is told from others by its address.
    Answer& answer_of(const char* function);

    Kept kept;
    std::vector<Answer> answers;
    std::mutex answers_mutex;  ///< For the objects that threads share.
};

/// Object comes first, so that what it keeps outlives the value.
template <class T>
struct Held : Object, T {
    template <class... Arguments>
    explicit Held(Arguments&&... arguments) : T(std::forward<Arguments>(arguments)...) {}
};

template <class T, class... Arguments>
std::shared_ptr<Held<T>> hold(Arguments&&... arguments) {
    return std::make_shared<Held<T>>(std::forward<Arguments>(arguments)...);
}

struct Tasks {
    std::unique_ptr<TaskSystem> system;
};

struct Workshop : Workspace {
    using Workspace::Workspace;
    Pieces pieces;
    Mesh field;
};

struct Canvas {
    Stencil* stencil = nullptr;
};

struct Stage : World {
    using World::World;
    bool is_driven = false;  ///< By a server or a client.
};

struct Player : SetPiecePlayer {
    using SetPiecePlayer::SetPiecePlayer;
    const SetPiece* recording = nullptr;
};

template <class Handle>
struct Referent {};

template <class T, Type type_>
struct Refers {
    using Value = T;
    static constexpr Type type = type_;
    static constexpr bool is_shared = type == Type::prepared_mesh || type == Type::shape;

    /// Whether it goes on pointing to what it was made with. The others copy what they need.
    static constexpr bool borrows = !is_shared && type != Type::asset && type != Type::set_piece;

    /// Whether it builds the answers to different questions in the same memory.
    static constexpr bool reuses = type == Type::world;
};

// clang-format off
template <> struct Referent<sunder_tasks> : Refers<Tasks, Type::tasks> {};
template <> struct Referent<sunder_prepared_mesh> : Refers<PreparedMesh, Type::prepared_mesh> {};
template <> struct Referent<sunder_workspace> : Refers<Workshop, Type::workspace> {};
template <> struct Referent<sunder_shape> : Refers<Shape, Type::shape> {};
template <> struct Referent<sunder_stencil> : Refers<Canvas, Type::stencil> {};
template <> struct Referent<sunder_world> : Refers<Stage, Type::world> {};
template <> struct Referent<sunder_asset> : Refers<Asset, Type::asset> {};
template <> struct Referent<sunder_kit> : Refers<Kit, Type::kit> {};
template <> struct Referent<sunder_set_piece> : Refers<SetPiece, Type::set_piece> {};
template <> struct Referent<sunder_player> : Refers<Player, Type::player> {};
template <> struct Referent<sunder_server> : Refers<Server, Type::server> {};
template <> struct Referent<sunder_client> : Refers<Client, Type::client> {};
// clang-format on

template <class C>
concept Handle = requires {
    Referent<C>::type;
};

/// The table of all handles, for any thread. An id comes round again only after 2³² others.
namespace handles {

std::uint32_t add(Type type, std::shared_ptr<Object> object);

/// These give null unless the id is that of a living object of the type.
std::shared_ptr<Object> find(Type type, std::uint32_t id);
std::shared_ptr<Object> take(Type type, std::uint32_t id);

}  // namespace handles

}  // namespace sunder::c
