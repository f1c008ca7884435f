package dev.ranksum.launch.container;

import static java.util.Objects.requireNonNull;

import dev.ranksum.launch.Cancellation;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.launch.stage.CaseRuntime;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs each case in a container of its own. */
public final class ContainerRuntime implements CaseRuntime {
  private final RunContext context;
  private final Map<Case.Image, Supplier<String>> images = new HashMap<>();
  private @Nullable ContainerEngine engine;
  private final Set<Container> running = new HashSet<>();
  private volatile boolean cancelled;

  public ContainerRuntime(RunContext context) {
    this.context = context;
  }

  @Override
  public BuildHost open(Case wanted, Path scratch) throws IOException {
    ContainerEngine connected;
    String image;
    synchronized (images) {
      if (engine == null) {
        engine = ContainerEngine.connect();
      }
      ContainerEngine known = engine;
      connected = known;
      image =
          images
              .computeIfAbsent(
                  requireNonNull(wanted.site().image()),
                  unknown -> provideOnce(known, unknown, wanted.preparation().sourceRoot()))
              .get();
    }
    Container container = guarded(() -> start(connected, image, wanted));
    return new ContainerHost(
        wanted, Files.createDirectories(scratch), context, image, container, this);
  }

  /** Remembers a failure too, so that fifty cases do not wait for the same failing pull. */
  private Supplier<String> provideOnce(
      ContainerEngine connected, Case.Image image, Path sourceRoot) {
    try {
      String id = connected.provide(image, sourceRoot, context.project(), context.progress());
      return () -> id;
    } catch (CaseFailure failure) {
      return () -> {
        throw failure;
      };
    }
  }

  private synchronized Container start(ContainerEngine connected, String image, Case wanted) {
    if (cancelled) {
      throw Cancellation.failure();
    }
    Container container =
        new Container(connected.client(), image, wanted.id().toString(), wanted.longestLife());
    running.add(container);
    try {
      container.start();
    } catch (RuntimeException e) {
      release(container);
      throw e;
    }
    return container;
  }

  interface EngineCall<T> {
    T call() throws IOException;
  }

  /** The client throws many kinds of unchecked exception; each is one case's failure. */
  <T> T guarded(EngineCall<T> call) throws IOException {
    try {
      return call.call();
    } catch (IOException | RuntimeException e) {
      if (cancelled) {
        throw Cancellation.failure();
      }
      if (e instanceof RuntimeException unchecked && !(e instanceof CaseFailure)) {
        throw new CaseFailure(
            "the container engine failed: " + ContainerEngine.reason(unchecked), e);
      }
      throw e;
    }
  }

  synchronized void release(Container container) {
    if (running.remove(container)) {
      container.remove();
    }
  }

  @Override
  public synchronized void cancel() {
    cancelled = true;
    List.copyOf(running).forEach(this::release);
  }

  @Override
  public void close() throws IOException {
    if (engine != null) {
      engine.close();
    }
  }
}
