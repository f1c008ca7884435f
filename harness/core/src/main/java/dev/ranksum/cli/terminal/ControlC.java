package dev.ranksum.cli.terminal;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicBoolean;

/** Tells Ctrl-C from a closed terminal, which a shutdown hook cannot. */
public final class ControlC {
  private ControlC() {}

  /** The first Ctrl-C runs the action, and a second ends the process. */
  public static void handle(Runnable action) {
    AtomicBoolean pressed = new AtomicBoolean();
    InvocationHandler onSignal =
        (self, method, arguments) -> {
          if (pressed.getAndSet(true)) {
            System.exit(130);
          }
          action.run();
          return null;
        };
    // By reflection, since naming sun.misc.Signal gives a warning that cannot be suppressed.
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Object proxy =
          Proxy.newProxyInstance(
              ControlC.class.getClassLoader(), new Class<?>[] {handler}, onSignal);
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance("INT"), proxy);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java has no module jdk.unsupported", e);
    }
  }
}
