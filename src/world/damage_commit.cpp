#include "world/damage_commit.h"

#include <algorithm>

namespace sunder {
namespace {

using Type = Command::Type;

/// The share of a hit's energy that throws what it frees, and the most that it can throw it at, in m/s.
constexpr double kick_efficiency = 0.01;
constexpr double fastest_kick = 12;

}  // namespace

u32 DamageCommitter::commit(const Command& command, std::span<const Harm> harms, std::span<Job* const> jobs,
                            std::span<const Passage> passages) {
    command_ = &command;
    broken_ = 0;
    outcomes_.clear();
    if (command.type == Type::bullet) add_exits(harms, passages);
    for (u32 index = 0; index < harms.size(); ++index) {
        // A blast, a slice or a carve gives one cue for each part, since it may reach thousands of pieces.
        const Harm& harm = harms[index];
        const bool is_first = index == 0 || harms[index - 1].piece.id.part != harm.piece.id.part;
        if (is_first || command.type == Type::bullet) add_effect(Effect::Kind::hit, harm, harm.wound.at, 0);
        for (const Graph::Link link : state_.graph.links(harm.piece.node)) {
            if (link.other.is_anchor()) continue;
            prefetch(&state_.graph.bond(link.bond));
            prefetch(&state_.graph.node(link.other.node()));
        }
        harm_piece(harm, jobs[index]);
    }
    if (command.type == Type::blast) mark_outcomes(1);
    for (const Outcome& outcome : outcomes_) {
        const Part& part = state_.part(outcome.harm->piece.id.part);
        for (const u32 node : part_of(part.nodes, outcome.numbers)) {
            if (command.type == Type::slice) {
                sever_bonds(*outcome.wound, node);
            } else {
                harm_bonds(outcome, node);
            }
        }
    }
    if (command.type == Type::blast) mark_outcomes(0);
    kick(editor_.settle());
    return broken_;
}

void DamageCommitter::harm_piece(const Harm& harm, Job* job) {
    const Candidate& piece = harm.piece;
    const Part& part = state_.part(piece.id.part);
    if (command_->type == Type::carve) {
        add_effect(Effect::Kind::removed, harm, harm.wound.at, part.matter->mass(piece.id.number).volume);
        editor_.destroy(piece.node);
        return;
    }
    if (job != nullptr) {
        add_effect(Effect::Kind::shattered, harm, part.frame.apply(harm.breakage.at), 0);
        const Range numbers = editor_.replace(piece.node, *job);
        if (numbers.count > 0) {
            outcomes_.push_back({&harm, &harm.wound_if_broken, numbers});
            ++broken_;
            return;
        }
        journal_.effects.pop_back();
    }
    Health& health = state_.graph.node(piece.node).health;
    health -= static_cast<Health>(lesser<u32>(harm.damage, health));
    outcomes_.push_back({&harm, &harm.wound, {piece.id.number, 1}});
}

void DamageCommitter::mark_outcomes(u8 mark) {
    if (is_harmed_.size() < state_.graph.node_slots()) is_harmed_.assign(state_.graph.node_slots() * 9 / 8, 0);
    for (const Outcome& outcome : outcomes_) {
        for (const u32 node : part_of(state_.part(outcome.harm->piece.id.part).nodes, outcome.numbers))
            is_harmed_[node] = mark;
    }
}

// From the back, because breaking a bond moves the last link into its place.
void DamageCommitter::harm_bonds(const Outcome& outcome, u32 node) {
    const PieceId own = state_.graph.node(node).id;
    for (u32 index = count_of(state_.graph.links(node)); index-- > 0;) {
        const Graph::Link link = state_.graph.links(node)[index];

        // Where both ends are harmed by one wound, the first end sees to the bond.
        if (const PieceId other = state_.graph.id_of(link.other); !link.other.is_anchor() && other < own) {
            const bool is_sibling = other.part == own.part && other.number >= outcome.numbers.first;
            if (command_->type == Type::blast ? is_harmed_[link.other.node()] != 0 : is_sibling) continue;
        }
        Graph::Bond& bond = state_.graph.bond(link.bond);
        const u32 damage = damage_to(bond, *outcome.wound);
        if (damage >= bond.health) {
            editor_.break_bond(link.bond);
        } else {
            bond.health -= static_cast<Health>(damage);
        }
    }
}

u32 DamageCommitter::damage_to(const Graph::Bond& bond, const Wound& wound) const {
    const DVec3 centroid = to_double(bond.face.centroid);
    const double squared = length_squared(centroid - wound.nearest_to(centroid));
    if (squared >= wound.radius * wound.radius) return 0;
    double toughness = state_.part_of_node(bond.a).def.material.toughness;
    if (!bond.b.is_anchor())
        toughness = lesser<double>(toughness, state_.part_of_node(bond.b.node()).def.material.toughness);
    const double damage = wound.fluence * wound.falloff(std::sqrt(squared)) * scale_of(bond) / toughness;

    // A wound cracks no more of a wide bond than it covers, however strong it is.
    const double width = 2 * bond.face.spread_squared();
    if (width <= wound.radius * wound.radius) return to_damage(damage);
    return to_damage(lesser(damage, 1.0) *
                     lesser(wound.radius * (wound.radius + length(wound.along) / 2) / width, 1.0));
}

void DamageCommitter::sever_bonds(const Wound& plane, u32 node) {
    const auto is_above = [&](u32 own) { return dot(plane.along, state_.centroid_of(own) - plane.at) > 0; };
    const bool side = is_above(node);
    for (u32 index = count_of(state_.graph.links(node)); index-- > 0;) {
        const Graph::Link link = state_.graph.links(node)[index];
        if (link.other.is_anchor() || is_above(link.other.node()) == side) continue;
        if (scale_of(state_.graph.bond(link.bond)) > 0) editor_.break_bond(link.bond);
    }
}

// Between two parts, the better protected one counts.
double DamageCommitter::scale_of(const Graph::Bond& bond) const {
    const auto part_scale = [&](u32 node) {
        const PartDef& def = state_.part_of_node(node).def;
        return (def.immune_to & command_->cause.tags) != 0 ? 0.0 : double{def.damage_scale};
    };
    const double parts =
        bond.b.is_anchor() ? part_scale(bond.a) : lesser(part_scale(bond.a), part_scale(bond.b.node()));
    return parts * bond.scale / unit_scale * zone_scale(state_, to_double(bond.face.centroid));
}

void DamageCommitter::add_effect(Effect::Kind kind, const Harm& harm, DVec3 at, double volume) {
    const Candidate& piece = harm.piece;
    const Frame& frame = state_.bodies.frame_of(state_.graph.node(piece.node).island);
    const bool is_aimed = command_->type == Type::bullet || command_->type == Type::impact;
    const DVec3 along = to_double(piece.target->along) * (kind == Effect::Kind::exit ? 1 : -1);
    const DVec3 direction = is_aimed ? normalized(frame.turn(along)) : DVec3{0, 1, 0};
    journal_.effects.push_back({kind, piece.id.part, state_.part(piece.id.part).def.material.id, frame.apply(at),
                                direction, static_cast<float>(harm.energy), static_cast<float>(volume),
                                command_->cause});
}

// Only where it comes out into the open, and not into the next piece.
void DamageCommitter::add_exits(std::span<const Harm> harms, std::span<const Passage> passages) {
    for (u32 index = 0; index < passages.size(); ++index) {
        const Passage& passage = passages[index];
        const bool is_open =
            index + 1 == passages.size() || passages[index + 1].entry > passage.exit + state_.contact_gap;
        const auto harm =
            std::find_if(harms.begin(), harms.end(), [&](const Harm& h) { return h.piece.id == passage.piece; });
        if (passage.energy_out == 0 || !is_open || harm == harms.end()) continue;
        const Target& target = *harm->piece.target;
        add_effect(Effect::Kind::exit, *harm, to_double(target.at) + normalized(to_double(target.along)) * passage.exit,
                   0);
        journal_.effects.back().energy = passage.energy_out;
    }
}

// All that a hit frees shares the energy, so a heavy body gets a nudge and chips fly. Nothing here is state.
void DamageCommitter::kick(std::span<const IslandId> freed) {
    if (command_->energy == 0 || (command_->cause.tags & tags::contact) != 0) return;
    for (const IslandId id : freed) {
        Body& body = *state_.bodies.find(id);
        const IslandId known = state_.bodies.as_known(id, command_->first_unknown);
        const auto is_its = [&](const Outcome& outcome) { return outcome.harm->piece.target->island == known; };
        const Outcome* outcome = std::find_if(outcomes_.begin(), outcomes_.end(), is_its);
        if (outcome == outcomes_.end()) continue;

        const DVec3 away = body.info.mass.centroid - outcome->wound->nearest_to(body.info.mass.centroid);
        const DVec3 push = command_->type == Type::blast ? DVec3{} : to_double(outcome->harm->piece.target->along);
        const double energy = kick_efficiency * command_->energy / static_cast<double>(freed.size());
        const double speed = lesser(std::sqrt(2 * energy / body.info.mass.kilograms), fastest_kick);
        body.kick = body.frame.turn(normalized(normalized(away) + push * 0.5)) * speed;
    }
}

}  // namespace sunder
