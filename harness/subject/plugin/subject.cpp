#include "harness/subject/plugin/subject.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "harness/subject/lending.hpp"
#include "harness/subject/plugin/host.hpp"
#include "harness/subject/plugin/loader.hpp"
#include "harness/subject/plugin/wire.hpp"
#include "harness/subject/process/child.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/tail.hpp"

namespace gridlaw {
namespace {

bool main_hosts = false;

/// A little under what a pipe holds, so that one write takes it.
constexpr std::size_t parcel_bytes = 60'000;
constexpr Duration time_to_unload(300);

using Launcher = std::function<std::unique_ptr<Child>(Mailbox&)>;

/// A step of a batch of cases.
struct Place {
  std::size_t script = 0;
  std::size_t step = 0;

  Place next_case() const { return {script + 1, 0}; }
  Place next(std::span<const Case> cases) const {
    return step + 1 < cases[script].steps.size() ? Place{script, step + 1} : next_case();
  }
};

class PlugInSubject final : public Subject {
 public:
  PlugInSubject(Launcher launch, PlugInOptions options)
      : launch_(std::move(launch)), options_(std::move(options)) {
    profile_ = start();
  }

  // Lets it finish, so that it can write its coverage or profile.
  ~PlugInSubject() override {
    if (!host_) return;
    send({});
    host_->exchange();
    host_->await_exit(time_to_unload);
  }

  const Profile& profile() const override { return profile_; }
  void restart() override {
    if (used_) host_.reset();
  }
  void limit_wait(Duration patience) override { hurried_ = patience; }
  std::string output() const override { return printable_lines(printed_.text()); }

  std::size_t run(std::span<const Case> cases, std::span<Transcript> transcripts) override {
    if (!host_) start();
    used_ = true;
    for (Transcript& transcript : transcripts.first(cases.size())) transcript.clear();
    const Duration patience =
        hurried_ > Duration(0) ? std::min(hurried_, options_.timeout) : options_.timeout;
    for (Place place; place.script < cases.size();) {
      pack(cases, place);
      Outcome outcome = deliver(patience);
      try {
        unpack(outcome.letters, cases, transcripts, place);
        if (outcome.letters.empty() && !outcome.death) throw wire::Garbled();
      } catch (const wire::Garbled& garbled) {
        host_.reset();
        outcome.death = {.answer = Answer::crashed, .error = garbled.what()};
      }
      if (outcome.death && place.script < cases.size()) {
        transcripts[place.script].push_back(std::move(*outcome.death));
        return place.script + 1;
      }
    }
    return cases.size();
  }

 private:
  struct Outcome {
    std::string_view letters;
    std::optional<Reply> death;  ///< The process has then gone.
  };

  Profile start() {
    host_ = launch_(mailbox_);
    printed_ = {};
    used_ = false;
    parcel_.clear();
    parcel_.put(options_.wanted_rules);
    const Outcome outcome = deliver(options_.timeout);
    if (outcome.death) fail("the plug-in did not load: it " + outcome.death->error);
    try {
      wire::Reader letters(outcome.letters, shapes_);
      open_letter(letters);
      Declared declared;
      letters.get(declared.name, declared.rules, declared.scoring, declared.pairs);
      Profile profile = declared.profile();
      letters.get(profile.rules, profile.own_pieces);
      return profile;
    } catch (const wire::Garbled& garbled) {
      fail(fmt::format("the plug-in did not load: it {}", garbled.what()));
    }
  }

  void pack(std::span<const Case> cases, Place place) {
    parcel_.clear();
    for (; place.script < cases.size() && parcel_.bytes().size() < parcel_bytes;
         place = place.next(cases)) {
      parcel_.put(place.step == 0, cases[place.script].steps[place.step]);
    }
  }

  void send(std::string_view parcel) {
    const auto size = static_cast<std::uint32_t>(parcel.size());
    host_->send({reinterpret_cast<const char*>(&size), sizeof size});
    host_->send(parcel);
  }

  Outcome deliver(Duration patience) {
    mailbox_.clear();
    send(parcel_.bytes());
    std::size_t answered = 0;
    for (Clock::time_point deadline = Clock::now() + patience;;) {
      if (interrupted() || TimeLimit::is_within(Duration(0))) {
        host_.reset();
        throw_if_interrupted();
      }
      // Look once more after the deadline: it may be we who were kept waiting for a processor.
      const bool last_chance = Clock::now() >= deadline;
      const Child::Received received = host_->exchange();
      printed_.add(received.err);
      const std::string_view letters = mailbox_.contents();
      if (!received.out.empty()) return {letters};
      if (received.ended) {
        return bury(letters, Answer::crashed,
                    host_->await_exit(time_to_unload).value_or("closed gridlaw's pipes"));
      }
      if (letters.size() > answered) {
        answered = letters.size();
        deadline = Clock::now() + patience;
      } else if (last_chance) {
        return bury(letters, Answer::hung, "gave no answer within " + in_seconds(patience));
      }
    }
  }

  Outcome bury(std::string_view letters, Answer death, std::string how) {
    printed_.add(host_->read_errors());
    host_.reset();
    return {letters, Reply{.answer = death, .error = std::move(how)}};
  }

  /// Moves `place` on to the first step that has no reply.
  void unpack(std::string_view bytes, std::span<const Case> cases,
              std::span<Transcript> transcripts, Place& place) {
    for (wire::Reader letters(bytes, shapes_); !letters.done() && place.script < cases.size();) {
      open_letter(letters);
      Reply reply;
      letters.get(reply);
      const bool ends_case = reply.answer == Answer::skip;
      transcripts[place.script].push_back(std::move(reply));
      place = ends_case ? place.next_case() : place.next(cases);
    }
  }

  void open_letter(wire::Reader& letters) {
    if (letters.up_to(Mailbox::Letter::refusal) == Mailbox::Letter::refusal)
      fail(printable(letters.take<std::string>()));
  }

  [[noreturn]] void fail(const std::string& cause) {
    host_.reset();
    throw EngineError(cause, output());
  }

  Launcher launch_;
  PlugInOptions options_;
  Profile profile_;
  Mailbox mailbox_;
  std::unique_ptr<Child> host_;  ///< Null between a death and the next case.
  Duration hurried_{0};
  bool used_ = false;
  wire::Writer parcel_;
  ShapeCache shapes_;
  Tail printed_;
};

Launcher forking(const std::function<PlugInEntry()>& open, const Assertions& assertions = {}) {
  return [open, assertions](Mailbox& mailbox) {
    return std::make_unique<Child>([&] { host_plug_in(open, mailbox, assertions); });
  };
}

}  // namespace

void host_plug_in_if_asked(int argc, const char* const* argv) {
  main_hosts = true;
  if (argc != 3 || argv[1] != plug_in_host_flag) return;
  Mailbox mailbox(Child::handed_fd);
  host_plug_in([&] { return open_plug_in(argv[2]); }, mailbox);
  std::exit(0);
}

std::unique_ptr<Subject> plug_in_subject(const std::string& library, PlugInOptions options) {
  const std::string path = std::filesystem::absolute(library);
  const std::string directory = options.directory;
  const std::string host = options.host;
  Launcher launch = [=](Mailbox& mailbox) {
    const std::vector<std::string> command{host, std::string(plug_in_host_flag), path};
    return std::make_unique<Child>(command, directory, mailbox.fd());
  };
  if (!main_hosts) {
    launch = forking([=] {
      if (!directory.empty()) std::filesystem::current_path(directory);
      return open_plug_in(path);
    });
  }
  return lending_pieces(std::make_unique<PlugInSubject>(std::move(launch), std::move(options)));
}

std::unique_ptr<Subject> plug_in_subject(PlugInEntry entry, PlugInOptions options) {
  Launcher launch = forking([entry] { return entry; }, options.assertions);
  return lending_pieces(std::make_unique<PlugInSubject>(std::move(launch), std::move(options)));
}

}  // namespace gridlaw
