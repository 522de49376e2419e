import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Calls the first and the last operation, from a package of only a client to one of only a server. */
public final class Many implements server.PartialApiServer {
    private static void print(String name, server.FParam given) {
        System.out.println(name + " " + given.m0().orElseThrow() + " " + given.m119().orElseThrow());
    }

    @Override
    public server.Op0Reply op0(server.Op0ParamsQuery query) {
        print("op0", query.f().orElseThrow());
        return new server.Op0Reply.Status204();
    }

    @Override
    public server.Op4Reply op4(server.Op4ParamsQuery query) {
        print("op4", query.f().orElseThrow());
        return new server.Op4Reply.Status204();
    }

    public static void main(String[] arguments) throws IOException {
        HttpServer listener = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        listener.createContext("/", server.ApiServer.handler(new Many()));
        listener.start();
        try {
            var api = new client.ApiClient("http://127.0.0.1:" + listener.getAddress().getPort());
            client.FParam given = client.FParam.builder().m0(1L).m119(2L).build();
            api.op0(client.Op0ParamsQuery.builder().f(given).build());
            api.op4(client.Op4ParamsQuery.builder().f(given).build());
        } finally {
            listener.stop(0);
        }
    }
}
