package dev.ranksum.launch.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.HostConfig;
import dev.ranksum.launch.Cancellation;
import dev.ranksum.model.CaseFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * One running container. It idles between commands, and removes itself at the end of its life if
 * Ranksum is killed.
 */
final class Container {
  private static final String LABEL = "dev.ranksum.case";

  /**
   * The default of 64 MB crashes MPI's shared-memory transports. It is a limit, and takes no
   * memory.
   */
  private static final long SHARED_MEMORY = 16L << 30;

  /**
   * Open MPI's single-copy transport needs ptrace, which containers lack. Open MPI 4 then needs its
   * windows over messages, which Debian turns off.
   */
  private static final List<String> ENVIRONMENT =
      List.of(
          "OMPI_MCA_btl_vader_single_copy_mechanism=none",
          "OMPI_MCA_smsc=^cma",
          "OMPI_MCA_osc=^ucx",
          "LC_NUMERIC=C");

  private static final int MOST_PRINTED = 2000;

  private final DockerClient client;
  private final String id;

  Container(
      DockerClient client, String image, String caseId, Duration life, Optional<GpuRequest> gpus) {
    this.client = client;
    HostConfig host =
        HostConfig.newHostConfig()
            .withNetworkMode("none")
            .withShmSize(SHARED_MEMORY)
            .withAutoRemove(true);
    // The shell stays as process 1, where it reaps orphaned ranks.
    id =
        client
            .createContainerCmd(image)
            .withEntrypoint("sh", "-c")
            .withCmd("sleep " + life.toSeconds() + "; exit")
            .withUser("0")
            .withEnv(ENVIRONMENT)
            .withHostName("localhost")
            .withLabels(Map.of(LABEL, caseId))
            .withHostConfig(gpus.map(request -> request.addTo(host)).orElse(host))
            .exec()
            .getId();
  }

  void start() {
    client.startContainerCmd(id).exec();
  }

  /** Runs a command of Ranksum's own, and returns the beginning of what it prints. */
  String output(List<String> command, Duration patience) throws IOException {
    String execution =
        client
            .execCreateCmd(id)
            .withCmd(command.toArray(String[]::new))
            .withAttachStdout(true)
            .withAttachStderr(true)
            .exec()
            .getId();
    StringBuilder printed = new StringBuilder();
    try (ResultCallback.Adapter<Frame> output =
        client
            .execStartCmd(execution)
            .exec(
                new ResultCallback.Adapter<Frame>() {
                  @Override
                  public void onNext(Frame frame) {
                    if (printed.length() < MOST_PRINTED) {
                      printed.append(new String(frame.getPayload(), UTF_8));
                    }
                  }
                })) {
      if (!output.awaitCompletion(patience.toSeconds(), TimeUnit.SECONDS)) {
        throw new CaseFailure(
            "the container engine stopped answering. Check that it is still running.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.failure();
    }
    if (!Objects.equals(client.inspectExecCmd(execution).exec().getExitCodeLong(), 0L)) {
      throw new CaseFailure(
          "a command of Ranksum's failed in the container: "
              + printed.toString().strip()
              + " (the image needs sh, GNU coreutils, find and grep)");
    }
    return printed.toString();
  }

  void upload(Path archive, String folder) throws IOException {
    try (InputStream tar = Files.newInputStream(archive)) {
      client.copyArchiveToContainerCmd(id).withRemotePath(folder).withTarInputStream(tar).exec();
    }
  }

  /** Copies a folder into an archive on this machine. */
  void download(String folder, Path archive) throws IOException {
    try (InputStream tar = client.copyArchiveFromContainerCmd(id, folder).exec()) {
      Files.copy(tar, archive, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  /** Copies a folder into one on this machine. */
  void fetch(String folder, Path parent) throws IOException {
    try (InputStream tar = client.copyArchiveFromContainerCmd(id, folder).exec()) {
      Tar.unpack(tar, parent);
    }
  }

  void remove() {
    try {
      client.removeContainerCmd(id).withForce(true).withRemoveVolumes(true).exec();
    } catch (NotFoundException | ConflictException alreadyLeaving) {
      // It removes itself as it stops.
    }
  }
}
