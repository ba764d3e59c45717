#include "world/damage/damage_commit.h"

#include <algorithm>

namespace sunder {
namespace {

using Type = Command::Type;

/// The share of a hit's energy that throws what it frees, and the most that it can throw it at, in m/s.
constexpr double kick_efficiency = 0.01;
constexpr double fastest_kick = 12;

/// m² and metres. Less than this is lost or gained by rounding.
constexpr double least_area = 1e-6;
constexpr double least_depth = 1e-3;

}  // namespace

u32 DamageCommitter::commit(const Command& command, const DamagePlan& plan, std::span<Job* const> jobs,
                            std::span<const PartId> announced) {
    command_ = &command;
    plan_ = &plan;
    broken_ = 0;
    outcomes_.clear();
    throws_.clear();
    add_exits();
    for (u32 index = 0; index < plan.harms.size(); ++index) {
        const Harm& harm = plan.harms[index];
        if (std::find(announced.begin(), announced.end(), harm.piece.id.part) == announced.end()) add_hit(index);
        for (const Graph::Link link : state_.graph.links(harm.piece.node)) prefetch(&state_.graph.bond(link.bond));
        harm_piece(harm, harm.fracture != none ? jobs[harm.fracture] : nullptr);
    }
    for (u32 index = 0; index < plan.incisions.size(); ++index) {
        if (Job* job = jobs[plan.breaks.size() + index]) make_incision(plan.incisions[index], *job);
    }
    wound_bonds();
    kick(editor_.settle());
    return broken_;
}

void DamageCommitter::announce(const Command& command, const DamagePlan& plan, Buffer<PartId>& announced) {
    command_ = &command;
    plan_ = &plan;
    for (u32 index = 0; index < plan.harms.size(); ++index) {
        add_hit(index);
        announced.push_back(plan.harms[index].piece.id.part);
    }
}

// A blast, a slice or a carve gives one cue for each part, since it may reach thousands of pieces.
void DamageCommitter::add_hit(u32 harm) {
    const Harm& own = plan_->harms[harm];
    if (harm == 0 || plan_->harms[harm - 1].piece.id.part != own.piece.id.part || command_->type == Type::bullet)
        add_effect(Effect::Kind::hit, own.piece, plan_->wounds[own.wound].at, own.energy);
}

void DamageCommitter::harm_piece(const Harm& harm, Job* job) {
    const Candidate& piece = harm.piece;
    const Part& part = state_.part(piece.id.part);
    const Wound& wound = plan_->wounds[harm.wound];
    if (command_->type >= Type::carve) {
        add_effect(Effect::Kind::removed, piece, wound.at, harm.energy, part.matter->mass(piece.id.number).volume);
        editor_.destroy(piece.node);
        return;
    }
    if (job != nullptr) {
        const Break& own = plan_->breaks[harm.fracture];
        add_effect(Effect::Kind::shattered, piece, part.frame.apply(own.breakage.at), harm.energy);
        const Range numbers = editor_.replace(piece.node, *job);
        if (numbers.count > 0) {
            outcomes_.push_back({&piece, &plan_->wounds[own.wound], numbers});
            if (command_->type == Type::bullet) pulverise(harm, {numbers.first + 1, numbers.count - 1});
            ++broken_;
            return;
        }
        journal_.effects.pop_back();
    }
    if (journal_.trail != nullptr) journal_.trail->keep_node(state_, piece.node);
    Health& health = state_.graph.node(piece.node).health;
    health -= static_cast<Health>(lesser<u32>(harm.damage, health));
    outcomes_.push_back({&piece, &wound, {piece.id.number, 1}});
}

// Of the fragments that a bullet has made, the one that it struck is dust.
void DamageCommitter::pulverise(const Harm& harm, Range fragments) {
    const Part& part = state_.part(harm.piece.id.part);
    const DVec3 entry = plan_->breaks[harm.fracture].breakage.at;
    const auto distance_of = [&](u32 number) { return length(part.matter->mass(number).centroid - entry); };
    u32 struck = fragments.first;
    for (u32 number = struck; number < end_of(fragments); ++number)
        struck = distance_of(number) < distance_of(struck) ? number : struck;
    if (fragments.count == 0 || distance_of(struck) > plan_->breaks[harm.fracture].breakage.reach) return;

    const MassProperties mass = part.matter->mass(struck);
    const Candidate fragment{{harm.piece.id.part, struck}, part.nodes[struck], harm.piece.target};
    add_effect(Effect::Kind::removed, fragment, part.frame.apply(mass.centroid), harm.energy, mass.volume);
    editor_.destroy(fragment.node);
}

// Notes the way that a cut throws what it frees from a sheet, and returns the place of its effects.
DVec3 DamageCommitter::face_sheet(const Incision& incision) {
    const Part& part = state_.part(incision.piece.id.part);
    const Cut& cut = incision.cut;
    const DVec3 normal = part.tiled->normal(incision.piece.id.number);
    const DVec3 middle = part.matter->mass(incision.piece.id.number).centroid;
    const DVec3 heading = cut.direction != DVec3{} ? cut.direction : middle - cut.at;
    throws_.push_back({&incision, part.frame.turn(dot(normal, heading) < 0 ? -normal : normal)});
    return cut.type <= Cut::Type::burst ? cut.at - normal * dot(normal, cut.at - middle) : middle;
}

void DamageCommitter::make_incision(const Incision& incision, Job& job) {
    const Candidate& piece = incision.piece;
    const Part& part = state_.part(piece.id.part);
    const Cut& cut = incision.cut;
    if (cut.type == Cut::Type::fill) {
        editor_.cut(piece.id.part, incision.island, job, cut);
        return;
    }

    // It is made while its piece is still there to say which island it is in.
    const DVec3 at = part.is_sheet() ? face_sheet(incision) : cut.at - cut.sweep;
    Effect effect = effect_of(Effect::Kind::removed, piece, part.frame.apply(at), incision.energy, 0);

    const Editor::CutOutcome outcome = editor_.cut(piece.id.part, incision.island, job, cut);
    outcomes_.push_back({&piece, &plan_->wounds[incision.wound], outcome.heirs});
    effect.volume = static_cast<float>(outcome.removed_volume);
    const double depth = part.is_sheet() ? part.tiled->thickness() : least_depth;
    if (outcome.removed_volume > least_area * depth && cut.type != Cut::Type::slice) journal_.effects.push_back(effect);
    if (!outcome.has_fragments) return;
    if (cut.type == Cut::Type::crater) throws_.push_back({&incision, {}});
    effect.kind = Effect::Kind::shattered;
    effect.volume = 0;
    journal_.effects.push_back(effect);
    ++broken_;
}

template <class Visit>
void DamageCommitter::for_each_piece(std::span<const Outcome> outcomes, Visit visit) {
    for (const Outcome& outcome : outcomes) {
        const NumberTable& nodes = state_.part(outcome.piece->id.part).nodes;
        for (u32 number = outcome.numbers.first; number < end_of(outcome.numbers); ++number) {
            if (const u32 node = nodes[number]; node != none) visit(outcome, node);
        }
    }
}

// A blast is one wound to all that it reaches. Other hits give each piece that they strike a wound of its own.
void DamageCommitter::wound_bonds() {
    if (command_->type == Type::slice) {
        return for_each_piece(outcomes_, [&](const Outcome& outcome, u32 node) { sever_bonds(*outcome.wound, node); });
    }
    if (is_done_.size() < state_.graph.node_slots()) is_done_.assign(state_.graph.node_slots() * 9 / 8, 0);
    const std::size_t count = command_->type == Type::blast ? outcomes_.size() : 1;
    for (std::size_t first = 0; first < outcomes_.size(); first += count) {
        if (outcomes_[first].wound->radius == 0) continue;
        const std::span<const Outcome> wounded(&outcomes_[first], count);
        for_each_piece(wounded, [&](const Outcome& outcome, u32 node) { harm_bonds(*outcome.wound, node); });
        for_each_piece(wounded, [&](const Outcome&, u32 node) { is_done_[node] = 0; });
    }
}

// The bonds within reach are listed first, without branches, since about half of them are.
void DamageCommitter::harm_bonds(const Wound& wound, u32 node) {
    const bool is_point = wound.along == DVec3{};
    const bool has_seams = state_.part_of_node(node).tiled != nullptr;
    const bool is_ground = has_seams && state_.part_of_node(node).matter->is_ground();
    const std::span<const Graph::Link> links = state_.graph.links(node);
    is_done_[node] = 1;
    reached_.resize(links.size());
    u32 count = 0;
    for (const Graph::Link link : links) {
        if (link.other.is_anchor() ? is_ground : has_seams && editor_.is_seam(node, link.other)) continue;
        const DVec3 centroid = to_double(state_.graph.bond(link.bond).face.centroid);
        const double squared = length_squared(centroid - (is_point ? wound.at : wound.nearest_to(centroid)));
        const bool is_new = link.other.is_anchor() || is_done_[link.other.node()] == 0;
        reached_[count] = {link.bond, squared};
        count += u32{is_new} & u32{squared < wound.radius * wound.radius};
    }

    // From the back, because that is where a node's links are quickest to remove.
    while (count > 0) {
        const auto [slot, squared] = reached_[--count];
        Graph::Bond& bond = state_.graph.bond(slot);
        const u32 damage = damage_to(bond, wound, std::sqrt(squared));
        if (damage >= bond.health) {
            editor_.break_bond(slot);
        } else {
            if (journal_.trail != nullptr) journal_.trail->keep_bond(state_, slot);
            bond.health -= static_cast<Health>(damage);
            state_.graph.note_change(slot);
        }
    }
}

u32 DamageCommitter::damage_to(const Graph::Bond& bond, const Wound& wound, double distance) const {
    double toughness = state_.part_of_node(bond.a).def.material.toughness;
    if (!bond.b.is_anchor())
        toughness = lesser<double>(toughness, state_.part_of_node(bond.b.node()).def.material.toughness);
    const double damage = wound.fluence * wound.falloff(distance) * scale_of(bond) / toughness;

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
        const Graph::Bond& bond = state_.graph.bond(link.bond);
        const double radius = command_->radius;
        const bool has_failed =
            length(to_double(bond.face.centroid) - plane.at) < 0.3 * radius && bond.face.area < 2.5 * radius * radius;
        if (scale_of(bond) > 0 && (has_failed || !command_->is_from_stress())) editor_.break_bond(link.bond);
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

Effect DamageCommitter::effect_of(Effect::Kind kind, const Candidate& piece, DVec3 at, float energy,
                                  double volume) const {
    const Frame& frame = state_.bodies.frame_of(state_.graph.node(piece.node).island);
    const bool is_aimed = command_->type == Type::bullet || command_->type == Type::impact;
    const DVec3 along = to_double(piece.target->along) * (kind == Effect::Kind::exit ? 1 : -1);
    const DVec3 direction = is_aimed ? normalized(frame.turn(along)) : DVec3{0, 1, 0};
    return {kind,
            piece.id.part,
            state_.part(piece.id.part).def.material.id,
            frame.apply(at),
            direction,
            energy,
            static_cast<float>(volume),
            command_->cause};
}

// Only where a bullet comes out into the open, and not into the next piece.
void DamageCommitter::add_exits() {
    const Buffer<Passage>& passages = plan_->passages;
    for (u32 index = 0; index < passages.size(); ++index) {
        const Passage& passage = passages[index];
        const Candidate& piece = plan_->passed[index];
        const bool is_open =
            index + 1 == passages.size() || passages[index + 1].entry > passage.exit + state_.contact_gap;
        const bool is_immune = (state_.part(piece.id.part).def.immune_to & command_->cause.tags) != 0;
        if (passage.energy_out == 0 || !is_open || is_immune) continue;
        const Ray ray = ray_of(piece);
        add_effect(Effect::Kind::exit, piece, ray.origin + ray.direction * passage.exit, passage.energy_out);
    }
}

// All that a hit frees shares the energy, so a heavy body gets a nudge and chips fly. Nothing here is state.
void DamageCommitter::kick(std::span<const IslandId> freed) {
    if (command_->energy == 0 || (command_->cause.tags & tags::contact) != 0) return;
    for (Throw& own : throws_) {
        if (own.direction == DVec3{}) own.direction = way_out_of(*own.incision, freed);
    }
    for (const IslandId id : freed) {
        Body& body = *state_.bodies.find(id);
        const double energy = kick_efficiency * command_->energy / static_cast<double>(freed.size());
        const double speed = lesser(std::sqrt(2 * energy / body.info.mass.kilograms), fastest_kick);
        body.kick = body.frame.turn(normalized(way_of_kick(body))) * speed;
    }
}

// A crater is open on the side of its blast on which it has the fewest chunks. Thrown inward they would only jam.
DVec3 DamageCommitter::way_out_of(const Incision& crater, std::span<const IslandId> freed) const {
    const Wound& wound = plan_->wounds[crater.wound];
    DVec3 sum{};
    for (const IslandId id : freed) {
        const Mass& mass = state_.bodies.find(id)->info.mass;
        const DVec3 way = wound.nearest_to(mass.centroid) - mass.centroid;
        const bool is_own = state_.bodies.as_known(id, command_->first_unknown) == crater.piece.target->island;
        if (is_own && length(way) < wound.radius) sum += way * mass.volume;
    }
    return normalized(sum, DVec3{0, 1, 0});
}

// What comes out of a sheet goes mostly straight through, since its own rim is in the way to the sides.
DVec3 DamageCommitter::way_of_kick(const Body& body) const {
    const IslandId known = state_.bodies.as_known(body.info.id, command_->first_unknown);
    const DVec3 centroid = body.info.mass.centroid;
    const auto away_from = [&](const Wound& wound) { return normalized(centroid - wound.nearest_to(centroid)); };
    for (const Throw& own : throws_) {
        const Candidate& piece = own.incision->piece;
        if (piece.target->island != known || piece.id.part != body.parts[0]) continue;
        return own.direction + away_from(plan_->wounds[own.incision->wound]) * 0.25;
    }
    for (const Outcome& outcome : outcomes_) {
        const Target& target = *outcome.piece->target;
        const bool is_aimed = command_->type == Type::bullet || command_->type == Type::impact;
        if (target.island == known) return away_from(*outcome.wound) + to_double(target.along) * (is_aimed ? 0.5 : 0);
    }
    return {};
}

}  // namespace sunder
