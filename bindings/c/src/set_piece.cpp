#include "call.h"

using namespace sunder;
using namespace sunder::c;

namespace {

/// Asks a player about one of its clips.
template <class Out, class Question>
sunder_status ask_about_clip(Call call, sunder_player player, std::uint32_t clip, Question question, Out* out) {
    const auto work = [&](Player& self) {
        const std::vector<Clip>& clips = self.recording->clips;
        using Result = decltype((self.*question)(clips[0]));
        return call.require(clip < clips.size(), "there is no such clip") ? (self.*question)(clips[clip]) : Result{};
    };
    return call.ask(out, work, player);
}

}  // namespace

sunder_status sunder_workspace_make_aftermath(sunder_workspace workspace, const sunder_mesh* standing,
                                              sunder_mesh_list bodies, const sunder_material* material,
                                              sunder_asset* out) {
    Call call(__func__);
    const auto work = [](Workspace& self, const MeshView& stands, std::span<const Mesh> falls, const Material& matter,
                         Asset& asset) { return make_aftermath(stands, falls, matter, self, asset); };
    return call.make(out, work, workspace, standing, call.span<Mesh>(bodies), material);
}

sunder_status sunder_set_piece_create(sunder_asset intact, sunder_asset aftermath, const sunder_recording* recording,
                                      sunder_set_piece* out) {
    Call call(__func__);
    const auto work = [](const Asset& before, const Asset& after, SetPiece& native, SetPiece& made) {
        native.intact = before;
        native.aftermath = after;
        // Its file has the checks that a player relies on.
        Buffer<std::uint8_t> bytes;
        const Status status = write_set_piece(native, bytes);
        made = std::move(native);
        return status;
    };
    return call.make(out, work, intact, aftermath, recording);
}

sunder_status sunder_set_piece_read(sunder_bytes bytes, const char* name, sunder_set_piece* out) {
    return Call(__func__).make(out, read_set_piece, bytes, name);
}

sunder_status sunder_set_piece_destroy(sunder_set_piece set_piece) {
    return Call(__func__).destroy(set_piece);
}

sunder_status sunder_set_piece_write(sunder_set_piece set_piece, sunder_bytes* out) {
    Call call(__func__);
    const auto work = [&](const SetPiece& self) {
        Buffer<std::uint8_t> bytes;
        call.check(write_set_piece(self, bytes));
        return bytes;
    };
    return call.ask(out, work, set_piece);
}

sunder_status sunder_set_piece_get_recording(sunder_set_piece set_piece, const sunder_recording** out) {
    return Call(__func__).ask(out, itself<SetPiece>, set_piece);
}

sunder_status sunder_set_piece_get_intact(sunder_set_piece set_piece, sunder_asset* out) {
    return Call(__func__).create(
        out, [](const SetPiece& self) { return hold<Asset>(self.intact); }, set_piece);
}

sunder_status sunder_player_create(sunder_set_piece set_piece, sunder_transform placement, uint32_t id,
                                   sunder_player* out) {
    Call call(__func__);
    call.require(id < 1U << 30, "the id is not below 2^30");
    const auto work = [&](Held<SetPiece>& recording, const Transform& native) {
        call.kept().push_back(recording.shared_from_this());
        auto player = hold<Player>(recording, native, id);
        player->recording = &recording;
        return player;
    };
    return call.create(out, work, set_piece, placement);
}

sunder_status sunder_player_destroy(sunder_player player) {
    return Call(__func__).destroy(player);
}

sunder_status sunder_player_add(sunder_player player, sunder_world world) {
    return Call(__func__).run(&SetPiecePlayer::add, player, world);
}

sunder_status sunder_player_add_shapes(sunder_player player, sunder_world world) {
    return Call(__func__).run(&SetPiecePlayer::add_shapes, player, world);
}

sunder_status sunder_player_trigger(sunder_player player, sunder_world world) {
    return Call(__func__).run(&SetPiecePlayer::trigger, player, world);
}

sunder_status sunder_player_update(sunder_player player, sunder_world world) {
    return Call(__func__).run(&SetPiecePlayer::update, player, world);
}

sunder_status sunder_player_observe(sunder_player player, sunder_world world) {
    return Call(__func__).run(&SetPiecePlayer::observe, player, world);
}

sunder_status sunder_player_get_phase(sunder_player player, sunder_player_phase* out) {
    return Call(__func__).ask(out, &SetPiecePlayer::phase, player);
}

sunder_status sunder_player_get_frame(sunder_player player, uint32_t* out) {
    return Call(__func__).ask(out, &SetPiecePlayer::frame, player);
}

sunder_status sunder_player_shows(sunder_player player, uint32_t clip, bool* out) {
    return ask_about_clip(Call(__func__), player, clip, &SetPiecePlayer::shows, out);
}

sunder_status sunder_player_get_pose(sunder_player player, uint32_t clip, sunder_transform* out) {
    return ask_about_clip(Call(__func__), player, clip, &SetPiecePlayer::pose, out);
}

sunder_status sunder_player_hides(sunder_player player, sunder_part_id part, bool* out) {
    return Call(__func__).ask(out, &SetPiecePlayer::hides, player, PartId{part});
}
