package dev.ranksum.field.read.netcdf;

import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.binary.BinaryFile;
import dev.ranksum.field.read.binary.Listing;
import dev.ranksum.field.read.binary.Numeric;
import dev.ranksum.field.read.binary.Strided;
import dev.ranksum.field.read.binary.Unpacked;
import dev.ranksum.field.read.binary.Unreadable;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads CDF-1, CDF-2 and CDF-5, as NetCDF and PnetCDF write them. */
public final class NetcdfReader implements FieldReader {
  @Override
  public boolean recognises(byte[] head) {
    return HeaderInput.isMagic(head);
  }

  @Override
  public FieldFile open(Member file) throws IOException {
    return BinaryFile.open(file, NetcdfReader::list);
  }

  private static FieldFile list(BinaryFile file) throws IOException {
    NetcdfHeader header = NetcdfHeader.read(file);
    Records records = Records.of(header, file.size());
    List<Variable> variables = new ArrayList<>();
    List<Variable> attributes = new ArrayList<>(header.attributes().values());
    for (NetcdfHeader.Entry entry : header.variables()) {
      variables.add(variable(file, entry, records));
      attributes.addAll(entry.attributes().values());
    }
    return new Listing(file, variables, attributes);
  }

  /** A record holds one step of each variable that has steps. */
  private record Records(long count, long bytes) {
    static Records of(NetcdfHeader header, long fileSize) {
      List<NetcdfHeader.Entry> members =
          header.variables().stream().filter(NetcdfHeader.Entry::hasRecords).toList();
      // The format spares a lone record variable its padding.
      long bytes =
          members.stream()
              .mapToLong(one -> members.size() == 1 ? one.bytes() : HeaderInput.padded(one.bytes()))
              .reduce(0, Math::addExact);
      if (header.records() >= 0 || members.isEmpty()) {
        return new Records(header.records(), bytes);
      }
      // A record that is only begun counts, so that a cut is noticed. Final padding does not.
      long data = Math.max(0, fileSize - members.get(0).start());
      boolean begun = data % bytes != 0 && HeaderInput.padded(data - data % bytes) != data;
      return new Records(data / bytes + (begun ? 1 : 0), bytes);
    }
  }

  private static Variable variable(BinaryFile file, NetcdfHeader.Entry entry, Records records)
      throws IOException {
    List<Dimension> dimensions = new ArrayList<>(entry.dimensions());
    long[] strides = Strided.strides(dimensions, entry.type().bytes(), false);
    long end = Math.addExact(entry.start(), entry.bytes());
    if (entry.hasRecords()) {
      dimensions.set(0, new Dimension(dimensions.get(0).name(), records.count(), true));
      strides[0] = records.bytes();
      long later = Math.multiplyExact(records.count() - 1, records.bytes());
      end = records.count() == 0 ? 0 : Math.addExact(end, later);
    }
    // Only this variable fails: PnetCDF leaves a sound file short if its last one is not written.
    if (end > file.size()) {
      String reason =
          "the file has "
              + Words.count(file.size(), "byte")
              + ", but this variable ends after "
              + Words.count(end, "byte")
              + ". The file is cut short or damaged, or the program never wrote the variable.";
      return new Unreadable(file, entry.name(), dimensions, entry.type(), reason);
    }
    Numeric element = new Numeric(entry.type(), BIG_ENDIAN);
    return Unpacked.ofNetcdf(
        new Strided(entry.name(), dimensions, element, file, entry.start(), strides),
        name -> Optional.ofNullable(entry.attributes().get(name)));
  }
}
