import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Counts the primes below a limit on several threads. Usage: {@code Sieve LIMIT THREADS}. */
public final class Sieve {
  private static final int SEGMENT = 1 << 16;

  private final long limit;
  private final int[] smallPrimes;
  private final AtomicLong nextSegment = new AtomicLong();
  private final AtomicLong primes = new AtomicLong();

  /** The work that was done, which does not depend on the machine. */
  private final AtomicLong crossings = new AtomicLong();

  private Sieve(long limit) {
    this.limit = limit;
    smallPrimes =
        IntStream.rangeClosed(2, (int) Math.sqrt((double) limit)).filter(Sieve::isPrime).toArray();
  }

  public static void main(String[] arguments) throws InterruptedException {
    Sieve sieve = new Sieve(Long.parseLong(arguments[0]));
    Thread[] workers = new Thread[Integer.parseInt(arguments[1])];
    long start = System.nanoTime();
    for (int i = 0; i < workers.length; i++) {
      workers[i] = new Thread(sieve::work);
      workers[i].start();
    }
    for (Thread worker : workers) {
      worker.join();
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    System.out.printf(
        "{\"primes\": %s, \"crossings\": %s, \"time\": %s}%n",
        sieve.primes, sieve.crossings, seconds);
  }

  private static boolean isPrime(int number) {
    return IntStream.rangeClosed(2, (int) Math.sqrt(number)).noneMatch(by -> number % by == 0);
  }

  private void work() {
    boolean[] composite = new boolean[SEGMENT];
    for (long low = nextSegment.getAndAdd(SEGMENT);
        low < limit;
        low = nextSegment.getAndAdd(SEGMENT)) {
      Arrays.fill(composite, false);
      sift(low, Math.min(limit, low + SEGMENT), composite);
    }
  }

  private void sift(long low, long high, boolean[] composite) {
    long crossed = 0;
    for (long prime : smallPrimes) {
      long first = Math.max(prime * prime, (low + prime - 1) / prime * prime);
      for (long multiple = first; multiple < high; multiple += prime) {
        composite[(int) (multiple - low)] = true;
        crossed++;
      }
    }
    long found = 0;
    for (long number = Math.max(2, low); number < high; number++) {
      found += composite[(int) (number - low)] ? 0 : 1;
    }
    crossings.addAndGet(crossed);
    primes.addAndGet(found);
  }
}
