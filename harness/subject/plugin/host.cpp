#include "harness/subject/plugin/host.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <thread>

#include "harness/subject/plugin/loader.hpp"
#include "harness/subject/plugin/wire.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

/// The pipes to gridlaw, moved out of the way of a plug-in that prints or reads its input.
class Line {
 public:
  Line() : in_(moved(STDIN_FILENO)), out_(moved(STDOUT_FILENO)) {
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    // If gridlaw is killed while the plug-in hangs, nobody else will end this process.
    std::thread([in = in_] {
      pollfd hangup{in, 0, 0};
      while (poll(&hangup, 1, -1) < 0 && errno == EINTR) {
      }
      if ((hangup.revents & POLLHUP) != 0) kill(-getpid(), SIGKILL);
    }).detach();
  }

  /// Empty at the end. Lasts until the next.
  std::string_view receive() {
    std::uint32_t size = 0;
    if (!read_whole(reinterpret_cast<char*>(&size), sizeof size)) return {};
    parcel_.resize(size);
    return read_whole(parcel_.data(), size) ? parcel_ : std::string_view();
  }

  void ring() const {
    while (write(out_, "!", 1) < 0 && errno == EINTR) {
    }
  }

 private:
  static int moved(int fd) { return fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); }

  bool read_whole(char* to, std::size_t size) const {
    for (std::size_t got = 0; got < size;) {
      const ssize_t count = read(in_, to + got, size - got);
      if (count == 0 || (count < 0 && errno != EINTR)) return false;
      if (count > 0) got += count;
    }
    return true;
  }

  int in_;
  int out_;
  std::string parcel_;
};

void answer_steps(Engine& engine, wire::Reader parcel, wire::Writer& letter, Mailbox& mailbox,
                  const Assertions& assertions) {
  Step step;
  for (bool skipping = false; !parcel.done() && mailbox.has_room();) {
    if (parcel.up_to(true)) skipping = false;
    parcel.get(step);
    if (skipping) continue;
    Reply reply;
    ask(engine, step, reply);
    if (const std::string failure = assertions ? assertions() : ""; !failure.empty()) {
      reply.error = one_line(failure.substr(0, 600));
      reply.remarks = std::make_shared<Remarks>(Remarks{"assertions"});
    }
    letter.clear();
    letter.put(Mailbox::Letter::answer, reply);
    mailbox.post(letter.bytes());
    skipping = reply.answer == Answer::skip;
  }
}

}  // namespace

void host_plug_in(const std::function<PlugInEntry()>& open, Mailbox& mailbox,
                  const Assertions& assertions) {
  // Shrinking a crash repeats it a hundred times.
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);

  Line line;
  ShapeCache shapes;
  wire::Writer letter;
  std::unique_ptr<Engine> engine;
  for (std::string_view parcel; !(parcel = line.receive()).empty(); line.ring()) {
    try {
      if (engine) {
        answer_steps(*engine, {parcel, shapes}, letter, mailbox, assertions);
        continue;
      }
      const PlugInEntry entry = open();
      engine = plug_in_engine(entry, wire::Reader(parcel, shapes).take<std::vector<Rules>>());
      const auto [name, rules, scoring, pairs] = declared_by(read_table(entry));
      const Profile profile = engine->profile();
      letter.put(Mailbox::Letter::answer, name, rules, scoring, pairs, profile.rules,
                 profile.own_pieces);
      mailbox.post(letter.bytes());
    } catch (const EngineError& error) {
      letter.clear();
      letter.put(Mailbox::Letter::refusal, std::string(error.what()));
      mailbox.post(letter.bytes());
    }
  }
}

}  // namespace gridlaw
