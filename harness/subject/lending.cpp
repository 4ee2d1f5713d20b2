#include "harness/subject/lending.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "harness/model/catalogue.hpp"
#include "harness/support/limits.hpp"

namespace gridlaw {
namespace {

class Lender final : public SubjectProxy {
 public:
  explicit Lender(std::unique_ptr<Subject> borrower)
      : SubjectProxy(std::move(borrower)), offer_(inner->profile()) {}

  std::size_t run(std::span<const Case> cases, std::span<Transcript> transcripts) override {
    std::vector<Case> sent(cases.size());
    std::vector<std::vector<Role>> roles(cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) {
      sent[i].steps.reserve(2 * cases[i].steps.size());
      for (const Step& step : cases[i].steps) add(step, sent[i], roles[i]);
    }
    const std::size_t ran = inner->run(sent, transcripts);
    for (std::size_t i = 0; i < ran; ++i) drop_loans(transcripts[i], roles[i]);
    return ran;
  }

 private:
  enum class Role { loan, on_loan, own };

  void add(const Step& step, Case& sent, std::vector<Role>& roles) {
    if (step.setup) catalogue_ = &offer_.catalogue(step.setup->rules);
    if (step.setup || step.verb == Verb::tray) lends_ = step.verb == Verb::load;
    const std::optional<RawShape> wanted = verbs::with_shape.has(step.verb) ? step.shape
                                           : step.verb == Verb::drop        ? hovered_
                                                                            : std::nullopt;
    if (lends_ && wanted && wanted != lent_) {
      sent.steps.push_back({.verb = Verb::tray, .shapes = with_spares(*wanted)});
      roles.push_back(Role::loan);
      lent_ = wanted;
    }
    sent.steps.push_back(step);
    roles.push_back(lends_ ? Role::on_loan : Role::own);
    if (!verbs::queries.has(step.verb)) lent_.reset();
    if (step.setup || step.verb == Verb::drop) hovered_.reset();
    if (step.verb == Verb::hover) hovered_ = step.shape;
  }

  /// The smallest pieces go with it, or the move would empty the tray, and the engine would refill
  /// it at random and might find the game over.
  std::vector<RawShape> with_spares(const RawShape& piece) const {
    const std::size_t size =
        std::min<std::size_t>(profile().variant.tray_size, limits::tray_pieces);
    std::vector<RawShape> tray{piece};
    for (const RawShape& spare : catalogue_->fitting()) {
      if (tray.size() < size) tray.push_back(spare);
    }
    return tray;
  }

  static void drop_loans(Transcript& replies, const std::vector<Role>& roles) {
    std::size_t kept = 0;
    bool refused = false;
    for (std::size_t i = 0; i < replies.size(); ++i) {
      Reply& reply = replies[i];
      if (roles[i] == Role::loan && !is_death(reply.answer)) {
        refused = reply.answer != Answer::ok;
        continue;
      }
      if (roles[i] != Role::own) reply.tray.reset();
      // A piece that no tray can hold is one that the engine has no way to be asked about.
      if (std::exchange(refused, false) && !is_death(reply.answer)) reply.answer = Answer::skip;
      if (kept++ != i) replies[kept - 1] = std::move(reply);
    }
    replies.resize(kept);
    // A subject may stop at a loan that was skipped.
    if (refused) replies.push_back({.answer = Answer::skip});
  }

  Offer offer_;
  const Catalogue* catalogue_ = nullptr;
  bool lends_ = false;
  std::optional<RawShape> lent_;
  std::optional<RawShape> hovered_;
};

}  // namespace

std::unique_ptr<Subject> lending_pieces(std::unique_ptr<Subject> subject) {
  if (!subject->profile().needs_tray) return subject;
  return std::make_unique<Lender>(std::move(subject));
}

}  // namespace gridlaw
