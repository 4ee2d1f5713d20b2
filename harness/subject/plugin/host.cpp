#include "harness/subject/plugin/host.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <thread>

#include "harness/subject/plugin/wire.hpp"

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

void answer_steps(Engine& engine, wire::Reader parcel, wire::Writer& letter, Mailbox& mailbox) {
  Step step;
  for (bool skipping = false; !parcel.done() && mailbox.has_room();) {
    if (parcel.up_to(true)) skipping = false;
    parcel.step(step);
    if (skipping) continue;
    Reply reply;
    ask(engine, step, reply);
    letter.clear();
    letter.plain(Mailbox::Letter::answer);
    letter.reply(reply);
    mailbox.post(letter.bytes());
    skipping = reply.answer == Answer::skip;
  }
}

}  // namespace

void host_plug_in(const std::function<PlugInEntry()>& open, Mailbox& mailbox) {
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
        answer_steps(*engine, {parcel, shapes}, letter, mailbox);
        continue;
      }
      engine = plug_in_engine(open(), wire::Reader(parcel, shapes).rules());
      letter.plain(Mailbox::Letter::answer);
      letter.profile(engine->profile());
      mailbox.post(letter.bytes());
    } catch (const EngineError& error) {
      letter.clear();
      letter.plain(Mailbox::Letter::refusal);
      letter.text(error.what());
      mailbox.post(letter.bytes());
    }
  }
}

}  // namespace gridlaw
