package dvdw.console.graph;

import dvdw.console.view.DisplayStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Nodes and edges with their pixel coordinates. */
public record Graph(int width, int height, List<ColumnHeading> headings, List<Node> nodes, List<Edge> edges) {
    static final int NODE_WIDTH = 160;
    static final int NODE_GAP = 26;

    public record ColumnHeading(int x, String text) {}

    /**
     * A step.
     *
     * @param detailLines displayed below the label
     */
    public record Node(
            String step,
            String label,
            DisplayStatus status,
            List<String> detailLines,
            @Nullable String link,
            Bounds bounds) {}

    public record Bounds(int x, int y, int width, int height) {
        int getRight() {
            return x + width;
        }

        int getBottom() {
            return y + height;
        }

        int getCenterX() {
            return x + width / 2;
        }

        int getCenterY() {
            return y + height / 2;
        }

        /** The x of the vertical segment that all edges in the gap to the right share, so that they merge. */
        int getRightTrunkX() {
            return getRight() + NODE_GAP / 2 - 3;
        }
    }

    /**
     * A dependency or a hop.
     *
     * @param path SVG path data
     * @param isTraversed whether the run followed this edge
     */
    public record Edge(String path, String title, boolean isTraversed, boolean isOnFailure) {}

    /** An orthogonal path from the right side of {@code from} to the left side of {@code to}. */
    static String buildHorizontalPath(Bounds from, Bounds to) {
        return "M" + from.getRight() + " " + from.getCenterY() + "H" + from.getRightTrunkX() + "V" + to.getCenterY()
                + "H" + to.x();
    }
}
