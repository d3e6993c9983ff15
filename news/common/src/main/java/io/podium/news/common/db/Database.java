package io.podium.news.common.db;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.zaxxer.hikari.HikariDataSource;
import io.podium.platform.StartupException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/** A pool of connections to a migrated database. Every failure is a {@link DataAccessException}. */
public final class Database implements AutoCloseable {
    private static final Duration CONNECTION_TIMEOUT = Duration.ofSeconds(2);
    private static final int SOCKET_TIMEOUT_SECONDS = 30;
    private static final int IDS_PER_QUERY = 1024;
    /** SQL's classes of such errors, and H2's codes for a damaged file and for a database that has closed itself. */
    private static final Pattern LASTING_STATES = Pattern.compile("(0A|22|23|28|3D|3F|42|XX)...|90030|90098");

    private final HikariDataSource pool;
    private final boolean embedded;
    private final JdbcTemplate template;
    private final JdbcClient client;
    private final TransactionTemplate transactions;

    private Database(HikariDataSource pool, boolean embedded) {
        this.pool = pool;
        this.embedded = embedded;
        this.template = new JdbcTemplate(pool);
        this.client = JdbcClient.create(template);
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
    }

    public static Database open(DatabaseSettings settings) {
        if (settings.url().isEmpty()) {
            throw new StartupException(
                    "The news services share a database. Give --database JDBC_URL (podium.news.database.url), or use 'podium run --news'.");
        }
        HikariDataSource pool = new HikariDataSource();
        pool.setPoolName("podium-news");
        pool.setJdbcUrl(settings.url());
        pool.setUsername(settings.user());
        pool.setPassword(settings.password());
        pool.setMaximumPoolSize(settings.connections());
        pool.setConnectionTimeout(CONNECTION_TIMEOUT.toMillis());
        pool.setValidationTimeout(CONNECTION_TIMEOUT.toMillis() / 2);
        if (!settings.isEmbedded()) {
            pool.addDataSourceProperty("socketTimeout", Integer.toString(SOCKET_TIMEOUT_SECONDS));
            pool.addDataSourceProperty("tcpKeepAlive", "true");
            // A frozen process must not hold the stories' lock for ever.
            pool.setConnectionInitSql("SET idle_in_transaction_session_timeout = '60s'");
        }
        try {
            Flyway.configure()
                    .dataSource(pool)
                    .locations("classpath:podium-news/migrations")
                    .load()
                    .migrate();
        } catch (FlywayException | IllegalStateException e) {
            pool.close();
            throw new StartupException(
                    "Cannot use the database " + settings + ": " + cause(e).replace(settings.url(), settings.toString())
                            + ". Check the podium.news.database settings.",
                    e);
        } catch (RuntimeException e) {
            pool.close();
            // The driver quotes a URL that it cannot read, password and all.
            throw new StartupException("Cannot open the database " + settings + ". Check the form of its URL.");
        }
        return new Database(pool, settings.isEmbedded());
    }

    /** One line on why a call failed. */
    public static String cause(Throwable failure) {
        return String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure).getMessage())
                .lines()
                .findFirst()
                .orElse("");
    }

    /** Whether trying again is of no use: the statement, the schema, the password or the file is wrong. An outage is none of these. */
    public static boolean cannotHeal(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof SQLException sql
                        && LASTING_STATES
                                .matcher(String.valueOf(sql.getSQLState()))
                                .matches());
    }

    public ArticleTable articles() {
        return new ArticleTable(this);
    }

    public StoryTable stories() {
        return new StoryTable(this);
    }

    public MentionTable mentions() {
        return new MentionTable(this);
    }

    public StoryAliasTable aliases() {
        return new StoryAliasTable(this);
    }

    public RelatedStoryTable relatedStories() {
        return new RelatedStoryTable(this);
    }

    public GroupingLogTable groupingLog() {
        return new GroupingLogTable(this);
    }

    public ReadFilterTable readFilters() {
        return new ReadFilterTable(this);
    }

    public StoryEditTable storyEdits() {
        return new StoryEditTable(this);
    }

    public ClustererTable clusterer() {
        return new ClustererTable(this);
    }

    public TopicTable topics() {
        return new TopicTable(this);
    }

    public DomainTable domains() {
        return new DomainTable(this);
    }

    public SubscriptionTable subscriptions() {
        return new SubscriptionTable(this);
    }

    public ReaderTable readers() {
        return new ReaderTable(this);
    }

    /** The services leave SQL to the tables' classes. Only tests and benchmarks bring their own. */
    public JdbcClient.StatementSpec sql(String sql, @Nullable Object... parameters) {
        return client.sql(sql).params(parameters);
    }

    /** The caller closes it, which undoes what it has not committed. */
    Connection connection() throws SQLException {
        return pool.getConnection();
    }

    /** True if it changed a row. */
    boolean update(String sql, @Nullable Object... parameters) {
        return sql(sql, parameters).update() > 0;
    }

    /** Runs a statement once for each item. */
    public <T> void batch(String sql, Collection<T> items, Function<T, List<?>> parameters) {
        if (!items.isEmpty()) {
            template.batchUpdate(
                    sql, items.stream().map(parameters).map(List::toArray).toList());
        }
    }

    /** Runs a query that has {@code = ANY(?)} for any number of ids, a part at a time. */
    public <T> List<T> forIds(String sql, Collection<Long> ids, RowMapper<T> row) {
        Long[] all = ids.toArray(Long[]::new);
        List<T> rows = new ArrayList<>();
        for (int from = 0; from < all.length; from += IDS_PER_QUERY) {
            Long[] part = Arrays.copyOfRange(all, from, Math.min(all.length, from + IDS_PER_QUERY));
            rows.addAll(template.query(sql, statement -> statement.setObject(1, part), row));
        }
        return rows;
    }

    /** The same, with each result under its {@code id} column. The map is the caller's to change. */
    <T> Map<Long, T> byId(String sql, Collection<Long> ids, RowMapper<T> mapper) {
        Map<Long, T> found = new HashMap<>();
        forIds(sql, ids, (row, number) -> Map.entry(row.getLong("id"), mapper.mapRow(row, number)))
                .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
        return found;
    }

    /** The same for a query of two columns, with the second gathered under the first. */
    <T> Map<Long, List<T>> listsById(String sql, Collection<Long> ids, Class<T> type) {
        return forIds(sql, ids, (row, number) -> Map.entry(row.getLong(1), row.getObject(2, type))).stream()
                .collect(groupingBy(Map.Entry::getKey, HashMap::new, mapping(Map.Entry::getValue, toList())));
    }

    /** When this returns, the work would survive a crash. */
    public void transaction(Runnable work) {
        try {
            transactions.executeWithoutResult(status -> work.run());
        } catch (TransactionException e) {
            throw new DataAccessResourceFailureException("The transaction failed", e);
        }
        if (embedded) {
            // H2 writes commits out up to half a second later.
            template.execute("CHECKPOINT SYNC");
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
