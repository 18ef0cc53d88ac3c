#include "compare/methods/simon/types.h"

#include <string.h>

/* Each list is of names, in the order of library_name. */
static const struct {
    const char *name, *lists[4];
} types[TYPE_COUNT] = {
    [TYPE_ITERABLE] = {"iterable",
                       {"Iterable Iterator Collection Stream Enumeration Generator Sequence",
                        "iter range xrange zip izip enumerate reversed map imap filter chain "
                        "product permutations combinations groupby values items iteritems "
                        "itervalues entrySet iterator stream walk finditer",
                        "iter len sum sorted zip izip enumerate reversed any all list set tuple "
                        "chain product permutations combinations groupby Counter addAll extend",
                        "iterator stream hasNext size"}},
    [TYPE_LIST] = {"list",
                   {"List ArrayList LinkedList Vector Stack Queue Deque ArrayDeque list tuple "
                    "Tuple deque bytearray",
                    "sorted split rsplit splitlines readlines readAllLines readAllBytes findall "
                    "listdir glob keys asList toArray toCharArray getBytes subList copyOf "
                    "copyOfRange listFiles array sample partition",
                    "sort shuffle arraycopy copyOf copyOfRange asList choice binarySearch",
                    "append extend insert sort subList toArray"}},
    [TYPE_SET] = {"set",
                  {"Set HashSet TreeSet LinkedHashSet SortedSet set frozenset",
                   "keySet union intersection difference symmetric_difference", "",
                   "union intersection difference symmetric_difference issubset discard"}},
    [TYPE_STRING] = {"string",
                     {"String StringBuilder StringBuffer CharSequence Character char str unicode "
                      "bytes",
                      "toString substring trim strip lstrip rstrip lower upper title capitalize "
                      "toLowerCase toUpperCase replace replaceAll replaceFirst join format concat "
                      "charAt read readline readLine nextLine input raw_input chr hex bin oct repr "
                      "encode decode dumps strftime sub group zfill translate getName getProperty "
                      "getPath getAbsolutePath getHostName toHexString toBinaryString getcwd "
                      "basename dirname abspath hexdigest",
                      "parseInt parseLong parseDouble parseFloat parse ord open urlopen loads "
                      "strptime literal_eval listdir glob compile getByName File FileReader URL",
                      "substring trim strip lstrip rstrip lower upper title capitalize toLowerCase "
                      "toUpperCase replace replaceAll split rsplit splitlines charAt toCharArray "
                      "getBytes startswith endswith startsWith endsWith matches isdigit isalpha "
                      "encode decode zfill translate equalsIgnoreCase"}},
    [TYPE_NUMBER] = {"number",
                     {"int long short byte float double Integer Long Short Byte Float Double "
                      "Number BigInteger BigDecimal Decimal Fraction complex",
                      "len size length sum abs round floor ceil sqrt pow log ord index indexOf "
                      "lastIndexOf find rfind count parseInt parseLong parseDouble parseFloat "
                      "intValue longValue doubleValue nextInt nextDouble random randint randrange "
                      "compareTo hashCode time currentTimeMillis nanoTime getsize",
                      "range xrange abs round floor ceil sqrt pow log chr hex bin oct sleep "
                      "randint randrange nextInt toHexString toBinaryString",
                      "intValue longValue doubleValue bit_length"}},
    [TYPE_DICTIONARY] = {"dictionary",
                         {"Map HashMap TreeMap LinkedHashMap SortedMap Hashtable Properties dict "
                          "Dict defaultdict OrderedDict Counter",
                          "loads fromkeys vars locals globals", "",
                          "keys values items iteritems iterkeys itervalues has_key setdefault put "
                          "keySet entrySet containsKey containsValue"}},
    [TYPE_FILE] = {"file",
                   {"File Path FileReader FileWriter FileInputStream FileOutputStream InputStream "
                    "OutputStream BufferedReader BufferedWriter InputStreamReader PrintWriter "
                    "Reader Writer RandomAccessFile StringIO TextIO",
                    "open urlopen openStream getInputStream getOutputStream getResourceAsStream",
                    "load reader readAllLines readAllBytes",
                    "read readline readLine readlines write writelines seek flush listFiles"}},
    [TYPE_BOOL] = {"bool",
                   {"boolean Boolean bool",
                    "equals equalsIgnoreCase contains containsKey containsValue isEmpty matches "
                    "startswith endswith startsWith endsWith isdigit isalpha isinstance hasattr "
                    "has_key hasNext any all exists isfile isdir isFile isDirectory issubset",
                    "", ""}},
    [TYPE_OBJECT] = {"object", {"Object object", "strptime now today", "", ""}},
};

static void *make_names(G_GNUC_UNUSED void *unused) {
    GHashTable *names = g_hash_table_new(g_int_hash, g_int_equal);
    for (int type = TYPE_ITERABLE; type < TYPE_COUNT; type++) {
        for (size_t list = 0; list < G_N_ELEMENTS(types->lists); list++) {
            g_auto(GStrv) words = g_strsplit(types[type].lists[list], " ", 0);
            for (char **word = words; *word; word++) {
                uint32_t label = label_of(*word, strlen(*word));
                library_name *n = g_hash_table_lookup(names, &label);
                if (!n)
                    g_hash_table_insert(names, g_memdup2(&label, sizeof label),
                                        n = g_new0(library_name, 1));
                *(uint8_t *[]){&n->names, &n->returns, &n->takes, &n->receiver}[list] = type;
            }
        }
    }
    return names;
}

library_name look_up_name(uint32_t label) {
    static GOnce once = G_ONCE_INIT;
    const library_name *found = g_hash_table_lookup(g_once(&once, make_names, NULL), &label);
    return found ? *found : (library_name){0};
}

static float fit(generic_type a, generic_type b) {
    generic_type low = MIN(a, b), high = MAX(a, b);
    if (low == high) return 1;
    if (high <= TYPE_SET) return low == TYPE_ITERABLE ? 0.75F : 0.5F;
    if (low == TYPE_ITERABLE && high != TYPE_NUMBER && high <= TYPE_FILE) return 0.5F;
    return high == TYPE_OBJECT || (low <= TYPE_SET && high == TYPE_DICTIONARY) ? 0.25F : 0;
}

/* How well the types of `own` fit among `others`, on average. */
static float mean_fit(unsigned own, unsigned others) {
    float sum = 0;
    for (generic_type a = 0; a < TYPE_COUNT; a++) {
        float best = 0;
        for (generic_type b = 0; b < TYPE_COUNT; b++)
            if (own >> a & others >> b & 1) best = MAX(best, fit(a, b));
        sum += best;
    }
    return sum / (float)__builtin_popcount(own);
}

float compare_signatures(type_signature a, type_signature b) {
    float inputs = mean_fit(a.inputs, b.inputs) + mean_fit(b.inputs, a.inputs);
    return (inputs + (mean_fit(a.outputs, b.outputs) + mean_fit(b.outputs, a.outputs))) / 4;
}

static void write_types(GString *out, unsigned set) {
    for (generic_type t = 0; t < TYPE_COUNT; t++)
        if (set >> t & 1) g_string_append_printf(out, set >> t > 1 ? "%s, " : "%s", types[t].name);
}

void write_signature(GString *out, type_signature s) {
    write_types(out, s.inputs);
    write_types(g_string_append(out, " -> "), s.outputs);
}
