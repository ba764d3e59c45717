#include "world/stress/shift.h"

namespace sunder::stress {
namespace {

/// Work units between two looks at whether it has been called off.
constexpr double stint = 300;

/// A game that goes on talking while it is paused has the shift ended after this much.
constexpr std::size_t most_held = 1 << 18;

}  // namespace

void Shift::start(double budget) {
    budget_ = lesser(budget_, 0.0) + budget;
    is_on_ = true;
    is_called_off_ = false;
    std::swap(held_, taken_);
    handle_ = def_.tasks->start(run, this);
    if (handle_ == nullptr) run(this);
}

void Shift::run(void* shift) {
    Shift& own = *static_cast<Shift*>(shift);
    const WorldScope scope(own.def_);
    const ProfilerZone zone(own.def_, "Sunder stress");
    own.pass_on(own.taken_);
    if (own.def_.pace == Pace::counted) return own.analyst_->work(own.budget_);
    for (double left = 0; own.budget_ > 0 && left <= 0 && own.analyst_->commands().empty();) {
        left = stint;
        own.analyst_->work(left);
        own.budget_ -= stint - left;
        if (own.is_called_off_) return;
    }
}

void Shift::wait() {
    if (handle_ == nullptr) return;
    is_called_off_ = true;
    def_.tasks->finish(std::exchange(handle_, nullptr));
}

void Shift::end() {
    if (!std::exchange(is_on_, false)) return;
    wait();
    for (const IslandId id : spun_) analyst_->notice_spin(*state_.bodies.find(id));
    spun_.clear();
    if (analyst_->is_settled()) pass_forces_on();
}

void Shift::cancel() {
    wait();
    is_on_ = false;
    spun_.clear();
    held_ = {};
}

void Shift::pass_on(Mail& mail) {
    for (const Source& source : mail.sources) analyst_->set_forces(source.key, part_of(mail.forces, source.forces));
    mail.sources.clear();
    mail.forces.clear();
}

void Shift::set_forces(u64 source, std::span<const Force> forces) {
    if (held_.sources.size() + held_.forces.size() > most_held) {
        end();
        pass_forces_on();
    }
    if (!is_on_ && !holds_forces()) return analyst_->set_forces(source, forces);
    held_.sources.push_back({source, {count_of(held_.forces), count_of(forces)}});
    held_.forces.append(forces);
}

void Shift::notice_spin(const Body& body) {
    if (spun_.size() > most_held) end();
    if (!is_on_) return analyst_->notice_spin(body);
    if (analyst_->is_spun_hard(body)) spun_.push_back(body.info.id);
}

}  // namespace sunder::stress
