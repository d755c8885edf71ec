package dvdw.source.file.excel;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The shared strings table, packed in blocks. POI's table, with one object per string, takes 2.6 times the heap. */
final class SharedStrings {
    private static final int BLOCK_SIZE = 1024;

    private final List<StringBuilder> blocks = new ArrayList<>();
    private final List<int[]> blockOffsets = new ArrayList<>();
    private int size;

    void add(String text) {
        int block = size / BLOCK_SIZE;
        if (block == blocks.size()) {
            blocks.add(new StringBuilder());
            blockOffsets.add(new int[BLOCK_SIZE + 1]);
        }
        blockOffsets.get(block)[size % BLOCK_SIZE + 1] =
                blocks.get(block).append(text).length();
        if (++size % BLOCK_SIZE == 0) {
            blocks.get(block).trimToSize();
        }
    }

    String get(int index) {
        int[] offsets = blockOffsets.get(Objects.checkIndex(index, size) / BLOCK_SIZE);
        return blocks.get(index / BLOCK_SIZE).substring(offsets[index % BLOCK_SIZE], offsets[index % BLOCK_SIZE + 1]);
    }
}
