// fluid2phi-emulate [LAUNCHER]... g++ FLAGS... -o OBJECT -c SOURCE
//
// Compiles a CUDA source for the emulated GPU: it preprocesses, translates, and
// compiles the result. CMake runs it as a compiler's launcher. A command
// without -DFLUID2PHI_EMULATED_CUDA is for the host, and runs as it is.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "translate.h"

namespace {

using Command = std::vector<std::string>;

const Command kPreprocessorFlags = {"-include", "fluid2phi/emulator/prelude.h",
                                    "-x", "c++", "-E"};

// The emulator answers ThreadSanitizer's probes itself.
const Command kCompilerFlags = {"-fno-sanitize=address",
                                "-fsanitize=thread",
                                "-Wno-tsan",
                                "-Wno-unknown-pragmas",
                                "-x",
                                "c++-cpp-output",
                                "-c"};

bool Succeeds(Command command, const Command& flags, const std::string& input,
              const std::string& output) {
  command.insert(command.end(), flags.begin(), flags.end());
  command.insert(command.end(), {input, "-o", output});
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, words[0], nullptr, nullptr,
                                     words.data(), environ)) {
    std::cerr << "fluid2phi-emulate: cannot run " << command[0] << ": "
              << std::strerror(error) << "\n";
    return false;
  }
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

// Takes a flag and the word after it out of the command, and gives that word.
std::string TakeValue(Command* command, const char* flag) {
  const auto found = std::find(command->begin(), command->end(), flag);
  if (command->end() - found < 2) return "";
  std::string value = found[1];
  command->erase(found, found + 2);
  return value;
}

// A port keeps its files' flags in nvcc's spelling.
Command ForHostCompiler(const Command& command) {
  Command plain;
  for (const std::string& word : command) {
    const std::string option = word.substr(0, word.find('='));
    const std::string value =
        word.substr(std::min(option.size() + 1, word.size()));
    if (option == "-Xcompiler") {
      plain.push_back(value);
    } else if (option == "--pre-include") {
      plain.insert(plain.end(), {"-include", value});
    } else if (option.rfind("--expt-", 0) != 0 &&
               option != "--extended-lambda" && option != "--use_fast_math") {
      plain.push_back(word);
    }
  }
  return plain;
}

// Adds to `flags` what the text shows the compiler to know.
bool TranslateInPlace(const std::string& file, Command* flags) {
  std::stringstream stream;
  stream << std::ifstream(file, std::ios::binary).rdbuf();
  const std::string text = stream.str();
  if (text.find("struct CompilerProbesEveryCall;") == std::string::npos)
    flags->emplace_back("--param=tsan-instrument-func-entry-exit=0");
  if (std::ofstream(file, std::ios::binary)
      << fluid2phi::emulator::Translate(text) << std::flush)
    return true;
  std::cerr << "fluid2phi-emulate: cannot write " << file << "\n";
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  Command command(argv + 1, argv + argc);
  if (argc > 1 && std::count(command.begin(), command.end(),
                             "-DFLUID2PHI_EMULATED_CUDA") == 0) {
    execvp(argv[1], argv + 1);
    std::perror(argv[1]);
    return 2;
  }
  command = ForHostCompiler(command);
  Command flags = kCompilerFlags;
  const std::string object = TakeValue(&command, "-o");
  const std::string source = TakeValue(&command, "-c");
  if (command.empty() || object.empty() || source.empty()) {
    std::cerr
        << "usage: fluid2phi-emulate COMPILER FLAGS... -o OBJECT -c SOURCE\n";
    return 2;
  }
  const std::string translated = object + ".ii";
  bool built = Succeeds(command, kPreprocessorFlags, source, translated) &&
               TranslateInPlace(translated, &flags);
  // The first step has written the list of headers.
  TakeValue(&command, "-MT");
  TakeValue(&command, "-MF");
  command.erase(std::remove(command.begin(), command.end(), "-MD"),
                command.end());
  built = built && Succeeds(command, flags, translated, object);
  std::remove(translated.c_str());
  return built ? 0 : 1;
}
