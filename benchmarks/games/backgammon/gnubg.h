// GNU Backgammon without look-ahead, as an opponent on a loopback port.
#pragma once

#include <fmt/core.h>
#include <sys/stat.h>

#include <utility>
// It must follow <utility>.
#include <boost/asio/ip/tcp.hpp>

#include "services/games/backgammon/backgammon.h"
#include "tests/support/process.h"

namespace lyceum::games {

class Gnubg {
 public:
  explicit Gnubg(const std::string& program) {
    using boost::asio::ip::tcp;
    boost::asio::io_context io;
    const tcp::endpoint place =
        tcp::acceptor(io, {boost::asio::ip::address_v4::loopback(), 0}).local_endpoint();
    const std::string commands =
        scratch_.Write("commands", fmt::format("set threads 1\nset jacoby off\n"
                                               "set evaluation chequerplay evaluation plies 0\n"
                                               "set evaluation chequerplay evaluation cubeful off\n"
                                               "external 127.0.0.1:{}\n",
                                               place.port()));
    // It stops listening when its standard input ends, which that of a named pipe never does.
    const std::string pipe = scratch_.path() / "input";
    mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR);
    process_.emplace(
        test::Words{"sh", "-c", R"(exec "$0" -t -q -r -c "$1" <> "$2")", program, commands, pipe});
    const bool is_connected = test::Eventually([&] {
      stream_.clear();
      stream_.connect(place);
      return stream_.good();
    });
    if (!is_connected) throw std::runtime_error("gnubg does not answer: " + process_->err());
  }

  Backgammon::Move Choose(const Backgammon::State& state) {
    using backgammon::kBar;
    using backgammon::kOff;
    const auto& [us, them] = state.sides;
    std::string board = fmt::format("board:a:b:0:0:0:{}", -them.on[kBar]);
    for (int point = 1; point < kBar; ++point)
      board += fmt::format(":{}", us.on[point] - them.on[backgammon::Opposite(point)]);
    stream_ << fmt::format("{}:{}:1:{}:{}:0:0:1:1:1:0:1:-1:0:25:{}:{}:{}:{}:0:0:0:0\n", board,
                           us.on[kBar], state.dice.high, state.dice.low, us.on[kOff], them.on[kOff],
                           us.on[kBar], them.on[kBar])
            << std::flush;
    std::string play;
    if (!std::getline(stream_, play)) throw std::runtime_error("gnubg has gone");
    const bool is_pass = play.find('/') == std::string::npos;
    return test::Must(Backgammon::ParseMove(state, is_pass ? "pass" : play));
  }

  // By its own benchmark.
  static double EvaluationsPerSecond(const std::string& program) {
    const test::Scratch scratch;
    const std::string commands = scratch.Write("commands", "set threads 1\ncalibrate 200\n");
    const std::string out = test::RunProgram({program, "-t", "-q", "-r", "-c", commands}).out;
    const std::string_view label = "Calibration result: ";
    const size_t place = out.find(label);
    if (place == std::string::npos) throw std::runtime_error("gnubg did not calibrate");
    return std::stod(out.substr(place + label.size()));
  }

 private:
  test::Scratch scratch_;
  std::optional<test::Process> process_;
  boost::asio::ip::tcp::iostream stream_;
};

}  // namespace lyceum::games
