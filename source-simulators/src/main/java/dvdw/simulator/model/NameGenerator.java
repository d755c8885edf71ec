package dvdw.simulator.model;

import dvdw.simulator.model.PartyRecords.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Generates fictional names of people, streets and films. Every Chinese character here is in GBK. */
final class NameGenerator {
    private static final List<String> GIVEN_NAMES = splitWords("""
            Ada Alba Amir Anouk Arlo Bea Bruno Cal Cleo Dara Dev Edith Elio Esme Ezra Farah Finn Gita Gus Hana Hugo
            Ida Ivo Jonas Juno Kai Kira Lars Lena Luc Mabel Mateo Mina Nell Nico Noor Odile Omar Otto Paz Pia Quinn
            Ravi René Rosa Sana Silas Tess Theo Una Vera Wren Yara Yusuf Zora""");
    private static final List<String> FAMILY_NAME_PREFIXES = splitWords("""
            Ash Bar Bel Birch Cald Crom Dun Ell Fair Fen Gar Hal Holm Kes Lang Lind Mar Mel Nor O'Dal Pen Quen Rad Sel
            Stan Thorn Ul Var Wex Whit""");
    private static final List<String> FAMILY_NAME_SUFFIXES =
            splitWords("berg brook by combe den ford gate ham holt ley low mere ridge stead vik wick");
    private static final List<String> CHINESE_GIVEN_NAMES =
            splitWords("安然 博文 晨曦 海宁 嘉禾 静远 乐山 明溪 青禾 若云 思远 听澜 晓岚 星野 雨桐 知秋 子衿 望舒");
    private static final List<String> CHINESE_FAMILY_NAMES = splitWords("陈 程 顾 何 黄 江 李 林 陆 沈 苏 唐 王 温 吴 许 叶 周");
    private static final List<String> STREET_NAMES = splitWords(
            "Alder Bell Canal Chapel Ferry Foundry Heron Kiln Linden Market Mill Orchard Quarry Rope Tanner Willow");
    private static final List<String> STREET_SUFFIXES = splitWords("Street Road Lane Row Walk Close");
    private static final List<String> TITLE_PREFIXES = splitWords("""
            Amber Borrowed Brass Broken Copper Crooked Distant Eleventh Empty Forgotten Frozen Gentle Glass Hollow
            Honest Idle Impatient Lopsided Midnight Northbound Painted Paper Patient Quiet Reckless Restless Rusted
            Salted Secondhand Sleepless Stubborn Sunken Tin Unlikely Upside-Down Velvet Wandering Winter""");
    private static final List<String> TITLE_SUFFIXES = splitWords("""
            Accordion Alibi Almanac Apprentice Aviary Balcony Carousel Cartographer Compass Courier Detour Dowry
            Embassy Ferryman Greenhouse Harbour Heron Lantern Ledger Lighthouse Locksmith Meridian Monsoon Observatory
            Orchard Parade Pendulum Postcard Quartet Regatta Semaphore Signalman Tightrope Timetable Understudy Viaduct""");
    private static final List<String> CHINESE_TITLE_PREFIXES = splitWords("北岸 迟到 冬至 孤山 海角 旧城 南巷 七月 青石 晚风 雾港 小镇");
    private static final List<String> CHINESE_TITLE_SUFFIXES = splitWords("茶馆 灯塔 渡口 风筝 来信 列车 棋局 邮差 钟表匠 照相馆");

    private final SeededRandom random;
    private final Map<String, String> internedStrings = new HashMap<>();
    private final Map<String, Integer> titleCounts = new HashMap<>();

    NameGenerator(SeededRandom random) {
        this.random = random;
    }

    private static List<String> splitWords(String text) {
        return List.of(text.split("\\s+"));
    }

    Name generatePersonName() {
        return random.nextBoolean(0.12)
                ? new Name(random.pickElement(CHINESE_GIVEN_NAMES), random.pickElement(CHINESE_FAMILY_NAMES))
                : new Name(random.pickElement(GIVEN_NAMES), generateFamilyName());
    }

    String generateFamilyName() {
        return intern(random.pickElement(FAMILY_NAME_PREFIXES) + random.pickElement(FAMILY_NAME_SUFFIXES));
    }

    String generateStreet() {
        return intern(random.nextIntBetween(1, 180) + " " + random.pickElement(STREET_NAMES) + " "
                + random.pickElement(STREET_SUFFIXES));
    }

    /** Deduplicates strings that many customers share, to save memory. */
    String intern(String text) {
        return internedStrings.computeIfAbsent(text, key -> text);
    }

    /** A duplicate title gets a sequel number. */
    String generateTitle(boolean isChinese) {
        String title = isChinese
                ? random.pickElement(CHINESE_TITLE_PREFIXES) + random.pickElement(CHINESE_TITLE_SUFFIXES)
                : (random.nextBoolean(0.5) ? "The " : "") + random.pickElement(TITLE_PREFIXES) + " "
                        + random.pickElement(TITLE_SUFFIXES);
        int sequelNumber = titleCounts.merge(title, 1, Integer::sum);
        return sequelNumber == 1 ? title : title + " " + sequelNumber;
    }
}
