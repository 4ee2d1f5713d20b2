#include "harness/subject/process/process_subject.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/case/hello.hpp"
#include "harness/case/protocol.hpp"
#include "harness/subject/lending.hpp"
#include "harness/subject/process/conversation.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw {
namespace {

using What = Conversation::Heard::What;

/// Enough to find a hang again. The finding is confirmed later with the whole timeout.
constexpr Duration patience_on_retry(1000);

std::string request_text(const Step& step) {
  std::string text;
  protocol::append_request(text, step);
  return text;
}

class ProcessSubject final : public Subject {
 public:
  explicit ProcessSubject(ProcessOptions options) : options_(std::move(options)) {
    profile_ = start();
    if (profile_.offers_aside("pieces")) ask_for_pieces();
  }

  ~ProcessSubject() override {
    if (engine_) engine_->part();
  }

  const Profile& profile() const override { return profile_; }
  void restart() override {
    if (used_) stop();
  }
  void limit_wait(Duration patience) override { most_patience_ = patience; }
  void set_careful(bool careful) override {
    if (profile_.offers_aside("careful") && std::exchange(careful_, careful) != careful) stop();
  }
  void set_tracing(bool tracing) override {
    if (std::exchange(tracing_, tracing) != tracing) stop();
  }
  std::string ask_aside(const std::string& request) override {
    if (!engine_) start();
    return std::string(introduce(request, protocol::after_ok));
  }
  std::string output() const override { return engine_ ? engine_->output() : last_words_; }

  std::size_t run(std::span<const Case> cases, std::span<Transcript> transcripts) override {
    const Duration patience = most_patience_ > Duration(0)
                                  ? std::min(most_patience_, options_.timeout)
                                  : options_.timeout;
    if (cases.size() == 1 && (!options_.eager || cases.front().steps.size() == 1))
      return run_lock_step(cases, transcripts, patience);
    const std::size_t ran = run_pipelined(cases, transcripts, patience);
    if (engine_) return ran;

    // An engine that writes its replies in batches dies with some of them unsent, so the first one
    // missing may be innocent. One request at a time leaves no doubt.
    const std::size_t first = ran - 1;
    const std::string first_words = last_words_;
    const Answer death = transcripts[first].back().answer;
    std::vector<Transcript> retried(cases.size() - first);
    const std::size_t reran =
        run_lock_step(cases.subspan(first), retried, std::min(patience, patience_on_retry));
    Reply& last = retried[reran - 1].back();
    if (last.answer != death) {
      engine_.reset();
      last_words_ = first_words;
      return ran;
    }
    if (death == Answer::hung) last.error = transcripts[first].back().error;
    std::ranges::move(std::span(retried).first(reran), transcripts.subspan(first).begin());
    return first + reran;
  }

 private:
  void stop() {
    // An engine that may have started a browser is given the time to close it.
    if (engine_ && profile_.time) engine_->part();
    engine_.reset();
  }

  Profile start() {
    std::vector<std::string> command = options_.command;
    if (tracing_) command.insert(command.begin(), {"env", "GRIDLAW_TRACE=1"});
    engine_ = std::make_unique<Conversation>(command, options_.directory);
    used_ = false;
    Profile profile = introduce("hello 1", protocol::parse_hello);
    if (careful_) introduce("careful", protocol::after_ok);
    return profile;
  }

  void ask_for_pieces() {
    // Catalogues are asked for one by one, so "any" has to become a list.
    if (profile_.any_rules()) {
      profile_.rules = varied_rules();
      for (const Rules& rules : options_.wanted_rules) {
        if (!profile_.offers(rules)) profile_.rules.push_back(rules);
      }
    }
    for (const Rules& rules : profile_.rules) {
      std::vector<Shape> pieces = introduce("pieces " + rules.name(), protocol::parse_pieces);
      if (!pieces.empty()) profile_.own_pieces[rules] = std::move(pieces);
    }
  }

  /// A request before any case, when a death is no finding.
  template <class Parsed>
  Parsed introduce(const std::string& request, Parsed (*parse)(std::string_view)) {
    const std::uint64_t id = engine_->say(request);
    const Conversation::Heard heard = listen(options_.timeout);
    if (heard.what == What::end) {
      fail(fmt::format("the engine did not start: it {} before it answered `{}`",
                       engine_->how_it_ended(), request));
    }
    if (heard.what == What::silence) {
      require_flush(request);
      fail(fmt::format(
          "the engine did not start: it did not answer `{}` within {}. A reply starts with "
          "\"@gridlaw {} \" and ends with a newline; --timeout gives a slow engine longer",
          request, in_seconds(options_.timeout), id));
    }
    try {
      return parse(protocol::reply_body(heard.reply, id));
    } catch (const InputError& error) {
      broke_protocol(request, heard.reply, error);
    }
  }

  Conversation::Heard listen(Duration patience) {
    try {
      const Conversation::Heard heard = engine_->listen(patience);
      if (heard.what != What::end) return heard;
      if (const std::optional<std::string> reason = engine_->reason_for_giving_up()) {
        engine_.reset();
        throw EngineError(*reason);
      }
      return heard;
    } catch (const Interrupted&) {
      engine_.reset();  // It still owes replies.
      throw;
    }
  }

  void require_flush(const std::string& request) {
    if (!engine_->replies_at_end_of_input()) return;
    fail<UnflushedReply>(
        fmt::format("the engine answered {} only when its input was closed.", excerpt(request)));
  }

  std::uint64_t send(const Step& step) {
    request_.clear();
    protocol::append_request(request_, step);
    return engine_->say(request_);
  }

  /// Adds the reply to the transcript. False if the engine died instead.
  bool receive(const Step& step, std::uint64_t id, Duration patience, Transcript& transcript) {
    // A first call may set off imports or compilation, so it is never hurried.
    if (!used_) patience = options_.timeout;
    const Conversation::Heard heard = listen(patience);
    Reply& reply = transcript.emplace_back();
    if (step.setup) game_ = step;
    if (heard.what == What::reply) {
      used_ = true;
      try {
        protocol::parse_reply(protocol::reply_body(heard.reply, id), step.verb, game_, reply);
      } catch (const InputError& error) {
        broke_protocol(request_text(step), heard.reply, error);
      }
      return true;
    }
    if (heard.what == What::silence && !used_) require_flush(request_text(step));
    reply.answer = heard.what == What::end ? Answer::crashed : Answer::hung;
    reply.error = heard.what == What::end ? engine_->how_it_ended()
                                          : "gave no answer within " + in_seconds(patience);
    last_words_ = engine_->output();
    engine_.reset();
    return false;
  }

  std::size_t run_pipelined(std::span<const Case> cases, std::span<Transcript> transcripts,
                            Duration patience) {
    if (!engine_) start();
    std::uint64_t id = engine_->next_id();
    for (const Case& script : cases) {
      for (const Step& step : script.steps) send(step);
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
      transcripts[i].clear();
      for (const Step& step : cases[i].steps) {
        if (!receive(step, id++, patience, transcripts[i])) return i + 1;
      }
    }
    return cases.size();
  }

  /// It too goes on past a `skip`, so that a death there happens again.
  std::size_t run_lock_step(std::span<const Case> cases, std::span<Transcript> transcripts,
                            Duration patience) {
    if (!engine_) start();
    for (std::size_t i = 0; i < cases.size(); ++i) {
      transcripts[i].clear();
      for (const Step& step : cases[i].steps) {
        if (!receive(step, send(step), patience, transcripts[i])) return i + 1;
      }
    }
    return cases.size();
  }

  [[noreturn]] void broke_protocol(const std::string& request, std::string_view reply,
                                   const InputError& error) {
    fail(fmt::format("the engine broke the protocol: {}\n  request: {}\n  reply:   {}",
                     printable(error.what()), excerpt(request), excerpt(reply)));
  }

  template <class Error = EngineError>
  [[noreturn]] void fail(const std::string& cause) {
    last_words_ = engine_->output();
    engine_.reset();
    throw Error(cause, last_words_);
  }

  ProcessOptions options_;
  Profile profile_;
  std::unique_ptr<Conversation> engine_;  ///< Null between a death and the next case.
  Duration most_patience_{0};
  bool used_ = false;
  bool careful_ = false;
  bool tracing_ = false;
  Step game_;  ///< The step that began the game.
  std::string request_;
  std::string last_words_;
};

}  // namespace

std::unique_ptr<Subject> process_subject(ProcessOptions options) {
  return lending_pieces(std::make_unique<ProcessSubject>(std::move(options)));
}

}  // namespace gridlaw
