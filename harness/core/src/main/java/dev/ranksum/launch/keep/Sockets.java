package dev.ranksum.launch.keep;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether a build has talked to anything but its own processes. */
final class Sockets {
  private static final Pattern ADDRESS =
      Pattern.compile(
          "sa_family=(\\w+)(?:, sun_path=@?\"(?<path>[^\"]*)\""
              + "|, sin6?_port=htons\\((?<port>\\d+)\\)[^\"]*\"(?<host>[^\"]*)\")?");

  /** The C library asks these for the names of users, or sends them a log. */
  private static final Pattern OF_THE_C_LIBRARY =
      Pattern.compile("(/var)?/run/(nscd|nslcd|systemd/userdb)/.*|/var/lib/sss/pipes/nss|/dev/log");

  /** Each start of an MPI program has hwloc try these, to find graphics cards. */
  private static final Pattern DISPLAY =
      Pattern.compile("/tmp/\\.X11-unix/X\\d|(127\\.0\\.0\\.1|::1) port 600\\d");

  private final Set<String> own = new HashSet<>();

  /** The address of a call, if what lies behind it is unknown. */
  Optional<String> strangerIn(Call call) {
    return addressIn(call)
        .filter(
            address ->
                !(call.result().contains("ECONNREFUSED") && DISPLAY.matcher(address).matches()));
  }

  private Optional<String> addressIn(Call call) {
    Matcher address = ADDRESS.matcher(call.toString());
    while (address.find()) {
      String path = address.group("path");
      String port = address.group("port");
      if (call.name().equals("bind") || call.name().equals("getsockname")) {
        own.add(path != null ? path : String.valueOf(port));
      } else if (path != null) {
        if (!own.contains(path) && !OF_THE_C_LIBRARY.matcher(path).matches()) {
          return Optional.of(path);
        }
      } else if (port != null) {
        String host = address.group("host");
        if (!own.contains(port) || !host.matches("127\\..*|::1")) {
          return Optional.of(host + " port " + port);
        }
      } else if (!Set.of("AF_NETLINK", "AF_UNSPEC").contains(address.group(1))) {
        return Optional.of(address.group(1));
      }
    }
    return Optional.empty();
  }
}
