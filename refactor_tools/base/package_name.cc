#include "base/package_name.h"

#include "base/files.h"
#include "base/quoting.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

// sys.stdlib_module_names, with what other releases of Python 3 have.
constexpr llvm::StringLiteral kStandardModules =
    "abc aifc annotationlib antigravity argparse array ast asynchat asyncio "
    "asyncore atexit audioop base64 bdb binascii binhex bisect builtins bz2 "
    "cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop "
    "collections colorsys compileall compression concurrent configparser "
    "contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses "
    "datetime dbm decimal difflib dis distutils doctest email encodings "
    "ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch "
    "formatter fractions ftplib functools gc genericpath getopt getpass "
    "gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib "
    "imaplib imghdr imp importlib inspect io ipaddress itertools json keyword "
    "lib2to3 linecache locale logging lzma mailbox mailcap marshal math "
    "mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis "
    "nntplib nt ntpath nturl2path numbers opcode operator optparse os "
    "ossaudiodev parser pathlib pdb pickle pickletools pipes pkgutil platform "
    "plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile "
    "pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib "
    "resource rlcompleter runpy sched secrets select selectors shelve shlex "
    "shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 "
    "sre_compile sre_constants sre_parse ssl stat statistics string "
    "stringprep struct subprocess sunau symbol symtable sys sysconfig syslog "
    "tabnanny tarfile telnetlib tempfile termios textwrap this threading time "
    "timeit tkinter token tokenize tomllib trace traceback tracemalloc tty "
    "turtle turtledemo types typing unicodedata unittest urllib uu uuid venv "
    "warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml "
    "xmlrpc zipapp zipfile zipimport zlib zoneinfo ";

[[noreturn]] void Refuse(const std::string& name) {
  throw CannotRun("the package takes its folder's name, and cannot be called " +
                  name +
                  ", which means something else in Python: choose another -o");
}

}  // namespace

std::string PackageName(const std::string& folder_name) {
  const bool is_plain =
      !folder_name.empty() && llvm::isAlpha(folder_name.front()) &&
      llvm::isAlnum(folder_name.back()) &&
      llvm::all_of(folder_name,
                   [](char c) { return llvm::isAlnum(c) || c == '_'; });
  const std::string name = is_plain ? folder_name : SnakeCase(folder_name);
  if (PythonName(name) != name ||
      llvm::is_contained({"paddle", "paddlepaddle", "numpy", "fluid2phi"},
                         name))
    Refuse(name);
  return name;
}

std::string NewPackageName(const std::string& folder_name) {
  const std::string name = PackageName(folder_name);
  if (llvm::is_contained(llvm::split(kStandardModules, ' '), name))
    Refuse(name);
  return name;
}

}  // namespace fluid2phi
